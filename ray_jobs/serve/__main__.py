from ray_jobs.runtime.command import run_as_script
from ray_jobs.serve import command

run_as_script(command)
