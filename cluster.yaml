# An autoscaling Ray cluster on AWS: a small head, and A100 workers that start from zero.
# It passes Ray's schema, and has not been launched. docs/clusters.md says what to fill in.
cluster_name: unbarb
max_workers: 2
idle_timeout_minutes: 10

provider:
  type: aws
  region: us-east-1
  # Private addresses only: run `ray up` from inside the VPC.
  use_internal_ips: true

auth:
  ssh_user: ubuntu

head_node_type: head
available_node_types:
  head:
    resources: {CPU: 8}
    node_config:
      InstanceType: m6i.2xlarge
      BlockDeviceMappings: &disk
        - {DeviceName: /dev/sda1, Ebs: {VolumeSize: 300}}
  a100:
    min_workers: 0
    max_workers: 2
    resources: {CPU: 96, GPU: 8}
    node_config:
      InstanceType: p4d.24xlarge
      BlockDeviceMappings: *disk

file_mounts:
  ~/unbarb: .
rsync_filter: [.gitignore]
rsync_exclude: ["**/.git"]

setup_commands:
  - test -d ~/env || conda create -y -q -p ~/env python=3.11
  - ~/env/bin/pip install -q ~/unbarb
  - grep -q '/env/bin' ~/.bashrc || echo 'export PATH=~/env/bin:$PATH' >> ~/.bashrc
  # A run's folder must be on a disk that every node sees, such as EFS mounted here.
  - mountpoint -q /mnt/shared || echo "Mount shared storage at /mnt/shared before you submit a job."
head_setup_commands: []
worker_setup_commands: []

head_start_ray_commands:
  - ray stop
  - >-
    RAY_USAGE_STATS_REPORT_URL=off ray start --head --port=6379 --disable-usage-stats
    --dashboard-host=127.0.0.1 --autoscaling-config=~/ray_bootstrap_config.yaml
worker_start_ray_commands:
  - ray stop
  - ray start --address=$RAY_HEAD_IP:6379
