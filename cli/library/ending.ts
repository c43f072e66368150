/** npm starts a command through a shell, which passes no signal on. All that shows of one is that the shell has gone. */
export function npmEnding(): Promise<void> {
  const parent = process.ppid;
  return new Promise((resolve) => {
    if (["npx", "start"].includes(process.env.npm_lifecycle_event ?? ""))
      setInterval(() => process.ppid !== parent && resolve(), 500).unref();
  });
}

/** Settles at the first Ctrl-C or request to end. A second one ends the process at once. */
export function interruption(): Promise<void> {
  return new Promise((resolve) => {
    let first = 0;
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      // npm passes on the signal that the terminal has already sent, which is no second request.
      process.on(signal, () => {
        if (first && Date.now() - first > 1000) process.exit(130);
        first ||= Date.now();
        resolve();
      });
    }
  });
}
