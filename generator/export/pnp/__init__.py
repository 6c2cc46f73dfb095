"""`export pnp`: the whole kit as one PDF, for each language, paper and ink."""
