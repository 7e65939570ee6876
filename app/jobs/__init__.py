"""Background work. The job table is the queue, so there is no broker to run."""
