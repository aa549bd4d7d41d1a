"""The files that describe clusters, as far as they can be checked without one."""

import json
import os
import re
import shutil
import sys
import tomllib
from pathlib import Path

import kubernetes_validate
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.commands import finish, succeed

from components.config import load_config
from components.serving.settings import ServeSettings
from components.storage.yaml import parse_yaml, read_yaml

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


@pytest.fixture
def node(tmp_path):
    """Runs a command as Ray does over SSH, in the home folder of a new user."""
    marks = Path("/usr/lib").glob("python3*/EXTERNALLY-MANAGED")
    pip = ["/usr/bin/python3", "-m", "pip"]
    if not (any(marks) and shutil.which("rsync") and finish([*pip, "-V"]).returncode == 0):
        pytest.skip("needs rsync, and the python3-pip of a recent Debian or Ubuntu")
    shutil.copytree("/etc/skel", tmp_path, dirs_exist_ok=True)
    kept = re.compile(r"PIP_(CERT|INDEX)|UV_\w*(INDEX|TLS|CERTS)|SSL_|(?i:\w+_proxy)")
    environment = {name: value for name, value in os.environ.items() if kept.match(name)}
    environment |= {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    options = {"env": environment, "cwd": tmp_path, "start_new_session": True}
    assert "externally-managed" in finish([*pip, "install", "--user", "uv"], **options).stderr
    return lambda line: succeed(["bash", "-c", line], **options).stdout


def test_the_head_node_is_set_up_twice_over_and_gets_the_newest_code(node, tmp_path):
    code = """import json, sys, yaml
from ray.autoscaler._private.command_runner import SSHCommandRunner, _with_interactive
from ray.autoscaler._private.util import prepare_config
config = prepare_config(yaml.safe_load(open(sys.argv[1])))
filters = SSHCommandRunner._create_rsync_filter_args(None, config)
commands = [*config["head_setup_commands"], sys.argv[2]]
print(json.dumps([filters, [" ".join(_with_interactive(line)) for line in commands]]))"""
    probe = 'command -v unbarb; python -c "import boto3, components.runs as it; print(it.ROUND)"'
    asked = succeed([sys.executable, "-c", code, ROOT / "cluster.yaml", probe])
    filters, commands = json.loads(asked.stdout)
    copy = tmp_path / "unbarb"
    succeed(["rsync", "-a", *filters, f"{ROOT}/", copy])
    # The real package, without its gigabytes of dependencies.
    project = (copy / "pyproject.toml").read_text()
    (copy / "pyproject.toml").write_text(re.sub(r"(?ms)^dependencies = \[.*?^\]", "", project))
    for number in ("1", "2"):
        (copy / "components/runs/__init__.py").write_text(f"ROUND = {number}")
        *_, found = map(node, commands)
        assert found.split()[-2:] == [str(tmp_path / "env/bin/unbarb"), number]
    assert (tmp_path / ".bashrc").read_text().count("env/bin") == 1


def test_the_papers_persona_model_fits_the_clusters_cards():
    personas = load_config("svats").llm.roles["personas"]
    cards = personas.options["tensor_parallel_size"]
    node = read_yaml(str(ROOT / "cluster.yaml"))["available_node_types"]["a100"]
    assert (personas.model, node["node_config"]["InstanceType"]) == (
        "Qwen/Qwen3-32B",
        "p4d.24xlarge",
    )
    weights_gb, card_gb, vllms_share = 65.5, 40, 0.9
    # For each token: a key and a value of 2 bytes, in 64 layers of 8 heads of 128 numbers.
    cache_gb = 2 * 2 * 64 * 8 * 128 * personas.options["max_model_len"] * 8 / 1e9
    assert weights_gb + cache_gb < cards * card_gb * vllms_share
    assert cards <= node["resources"]["GPU"]


def test_mt0_is_asked_with_the_prompts_that_it_was_tuned_with():
    config = load_config("svats_rewriters")
    settings = config.compare.rewriters["mt0"].settings(config.rewriter)
    assert settings.prompts.keys() == {"am", "ar", "de", "es", "hi", "ru", "uk", "zh"}
    assert (settings.prompts["ru"], settings.prompts["zh"]) == ("Детоксифицируй: ", "排毒：")
    assert (settings.prompt, settings.prompt_language) == ("Detoxify: ", "english")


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


@pytest.mark.parametrize("command", ["serve a/b", "publish a/b", "run quickstart --out run"])
def test_windows_is_told_what_it_needs(command, tmp_path):
    code = """import os, signal
from unbarb.cli import app
del signal.SIGHUP, os.getuid
app()"""
    result = finish([sys.executable, "-c", code, *command.split()], cwd=tmp_path)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert result.stderr.endswith("On Windows, run it under WSL 2.\n")
