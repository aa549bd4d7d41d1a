"""One module for each job: the wiring of actors and components on Ray."""
