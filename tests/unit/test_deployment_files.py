"""The files that describe clusters, as far as they can be checked without one."""

import sys
import tomllib
from pathlib import Path

import kubernetes_validate
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.commands import succeed

from components.files.yaml import parse_yaml, read_yaml
from components.runs.loading import load_config
from components.serving.settings import ServeSettings

ROOT = Path(__file__).parents[2]
JOB, SERVICE = (
    read_yaml(f"{ROOT}/deploy/{name}.yaml")["spec"] for name in ("rayjob", "rayservice")
)
PINS = dict(
    line.split("==") for line in (ROOT / "deploy/constraints.txt").read_text().splitlines()[2:]
)


def test_the_cluster_file_and_the_services_config_pass_rays_schemas():
    code = """import sys, yaml
from ray.autoscaler._private.util import prepare_config, validate_config
from ray.serve.schema import ServeDeploySchema
validate_config(prepare_config(yaml.safe_load(open(sys.argv[1]))))
ServeDeploySchema.model_validate(yaml.safe_load(sys.argv[2]))"""
    succeed([sys.executable, "-c", code, ROOT / "cluster.yaml", SERVICE["serveConfigV2"]])


def test_workers_start_from_zero_and_no_node_gets_rays_open_security_group():
    nodes = read_yaml(str(ROOT / "cluster.yaml"))["available_node_types"]
    assert {node.get("min_workers", 0) for node in nodes.values()} == {0}
    assert all(node["node_config"]["SecurityGroupIds"] for node in nodes.values())


@pytest.mark.parametrize("cluster", [JOB["rayClusterSpec"], SERVICE["rayClusterConfig"]])
def test_the_pods_pass_kubernetes_schema(cluster):
    assert cluster["rayVersion"] == PINS["ray"]
    for group in (cluster["headGroupSpec"], *cluster["workerGroupSpecs"]):
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}} | group["template"]
        kubernetes_validate.validate(pod, "1.34", strict=True)


def test_the_manifests_give_settings_that_we_take():
    _, _, _, preset, *overrides, _, _ = JOB["entrypoint"].split()
    assert load_config(preset, overrides).ray.use_gpu
    (application,) = parse_yaml(SERVICE["serveConfigV2"], "it")["applications"]
    assert ServeSettings(**application["args"]).model.startswith("s3://")


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for needed in map(Requirement, listed):
        assert PINS[canonicalize_name(needed.name)] in needed.specifier
