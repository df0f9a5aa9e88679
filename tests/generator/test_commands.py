"""explain, matrix, init and schema."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
SCHEMA = ROOT / "spec/schema.json"


def test_explain_defaults_to_device_relaxed_and_every_target(atomsmith):
    status, text, _ = atomsmith("explain", "int32_t", "add")
    assert status == 0
    assert all(word in text for word in ("i32", "device", "relaxed", "native", "add.u32", "sm_75", "host"))


def test_explain_one_target(atomsmith):
    _, text, _ = atomsmith("explain", "float4", "add", "--target", "sm_80", "--scope", "block")
    assert "split" in text
    assert ".cta" in text
    assert "sm_90" not in text


def test_explain_a_users_own(atomsmith):
    status, text, _ = atomsmith("explain", "fragment", "nearest", "--spec", ROOT / "spec/starter.yaml")
    assert status == 0
    assert "cas.b64" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("f33 add", "did you mean 'f32'"),
        ("f32 inc", "unsigned"),
        ("f32 load --order release", "relaxed, acquire, seq_cst"),
        ("f32 add --target sm_9", "unknown target"),
    ],
)
def test_explain_refuses(atomsmith, arguments, cause):
    status, _, errors = atomsmith("explain", *arguments.split())
    assert status == 2
    assert cause in errors


def test_matrix(atomsmith, write_spec):
    spec = write_spec(
        "targets: sm_90\ngenerate: {types: u32, operations: [add, mul], scopes: block, orders: acquire}"
    )
    cell = {"type": "u32", "scope": "block", "order": "acquire", "target": "sm_90"}
    assert json.loads(atomsmith("matrix", spec, "--json")[1]) == [
        {**cell, "operation": "add", "lowering": "native"},
        {**cell, "operation": "mul", "lowering": "cas"},
    ]
    assert atomsmith("matrix", spec)[1].split()[:6] == ["u32", "add", "block", "acquire", "sm_90", "native"]


def test_init_never_overwrites(atomsmith, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert atomsmith("init")[0] == 0
    assert atomsmith("matrix", "atomics.yaml")[0] == 0
    Path("atomics.yaml").write_text("mine")
    Path("link.yaml").symlink_to("absent")
    assert atomsmith("init")[0] == atomsmith("init", "link.yaml")[0] == 2
    assert Path("atomics.yaml").read_text() == "mine"
    assert not Path("absent").exists()


def test_runs_without_sigpipe_as_on_windows():
    program = "import signal; del signal.SIGPIPE; import generator.__main__"
    subprocess.run([sys.executable, "-B", "-c", program, "--version"], cwd=ROOT, check=True)


def test_committed_schema_is_current(atomsmith):
    assert atomsmith("schema")[1] == SCHEMA.read_text(), "run: python3 -m generator schema > spec/schema.json"


@pytest.fixture
def jsonschema():
    return pytest.importorskip("jsonschema")


def good_specs():
    files = [ROOT / "spec/default.yaml", ROOT / "spec/starter.yaml", *ROOT.glob("examples/**/*.yaml")]
    documented = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/spec.md").read_text(), re.DOTALL)
    return [path.read_text() for path in files] + documented


@pytest.mark.parametrize("text", good_specs(), ids=lambda text: "")
def test_reader_and_schema_accept_the_projects_own_specs(load, jsonschema, text):
    assert load(text).rows
    jsonschema.validate(yaml.safe_load(text), json.loads(SCHEMA.read_text()))


@pytest.mark.parametrize(
    "extra", ["namespce: a", "namespace: a b", "types: {t: {cpp: T}}", "operations: {o: {laws: associative}}"]
)
def test_schema_refuses(jsonschema, extra):
    spec = yaml.safe_load(f"generate: {{types: i32, operations: add}}\n{extra}")
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(spec, json.loads(SCHEMA.read_text()))
