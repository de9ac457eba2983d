"""The work behind `firephase simulate`: its processes and its report."""
