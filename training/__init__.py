"""Scripts that rebuild every table and weight that ships in the package."""
