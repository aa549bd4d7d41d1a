# For `serve deploy` on a cluster whose nodes have unbarb, and the run at this path.
# To publish another run or to roll back, change `model` and deploy again.

http_options:
  # Any other address needs UNBARB_API_KEYS in the nodes' environment, or `key_digests` below.
  host: 127.0.0.1
  port: 8000

logging_config:
  enable_access_log: false

applications:
  - name: unbarb
    route_prefix: /
    import_path: unbarb:serve_application
    args:
      model: /mnt/shared/runs/first
      # For the detector and for the rewriter, each of which scales with its own queue.
      max_replicas: 8
      threads: 2
      gpus: 0
      # For the nodes of that name in cluster.yaml, which are no spot instances:
      # node_labels: {role: serving}
