"""Who can see and reach whom: lines of fire, neighbours, blasts, faces and cover."""
