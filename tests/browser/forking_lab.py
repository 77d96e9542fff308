"""JupyterLab, with each kernel forked from a process that has imported the large libraries, to start it sooner.

A kernel still imports cardlab itself, and whatever looks for a notebook when it is imported, such as Plotly.
"""

import multiprocessing
import os
import runpy
import sys
import threading
import time

LIBRARIES = "__main__ ipykernel.kernelapp ipykernel.debugger numba polars pydantic.main scipy.special"
forks = multiprocessing.get_context("forkserver")


def end_with_the_server():
    multiprocessing.parent_process().join()
    os._exit(1)


class Kernel(forks.Process):
    """As much of a `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, command, env, cwd):
        super().__init__()
        self.command, self.env, self.cwd = command, env, cwd
        self.start()
        while self.is_alive() and os.getpgid(self.pid) != self.pid:  # or Jupyter would signal its own group
            time.sleep(0.001)

    def run(self):
        os.setsid()
        os.chdir(self.cwd)
        os.environ.update(self.env)
        threading.Thread(target=end_with_the_server, daemon=True).start()
        sys.argv = self.command[self.command.index("-m") + 1 :]
        runpy.run_module(sys.argv[0], run_name="__main__")

    def poll(self):
        return self.exitcode

    wait = poll  # which Jupyter calls only once it has ended

    def send_signal(self, number):
        os.kill(self.pid, number)


if __name__ == "__main__":
    from jupyter_client.provisioning import local_provisioner
    from jupyterlab.labapp import main

    forks.set_forkserver_preload(LIBRARIES.split())
    local_provisioner.launch_kernel = Kernel
    main()
