"""From targets to ranked substitutes: one module or folder for each method."""
