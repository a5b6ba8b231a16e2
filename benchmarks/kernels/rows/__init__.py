"""One module a group of workloads. Each has `rows(rng)`, and `TARGET` in words."""
