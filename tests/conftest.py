from gapfill.testing.plugin import (  # noqa: F401
    device,
    each_device,
    gpu,
    pytest_collection_modifyitems,
    pytest_configure,
)
