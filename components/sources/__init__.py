"""From files, the hub and forums to the tables that a run works on."""
