"""How units come on to the map: armies, deployment and reinforcements."""
