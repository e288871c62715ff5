"""The shape of the source, as the architecture page describes it."""

import graphlib
from collections import Counter

import grimp

from tests.support.needs import ROOT
from votive.app.features import FEATURES
from votive.cli.main import SUBCOMMANDS

MOST_MODULES = 20


def test_no_module_is_in_an_import_circle_lazy_imports_included():
    graph = grimp.build_graph("votive", "votive_bridge", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # These two import by name, which no tool can see.
    imports["votive.cli.main"] |= set(SUBCOMMANDS.values())
    imports["votive.cli.doctor"] |= {feature.doctor for feature in FEATURES if feature.doctor}
    assert "votive.features.phones.web.routes" in imports["votive.features.phones.server"], (
        "a lazy import was not seen"
    )
    graphlib.TopologicalSorter(imports).prepare()


def test_no_folder_is_crowded():
    sources = [*(ROOT / "device").rglob("*.py"), *(ROOT / "firmware_bridge").rglob("*.py")]
    sizes = Counter(path.parent for path in sources if path.name != "__init__.py")
    assert {folder.name: size for folder, size in sizes.items() if size > MOST_MODULES} == {}
