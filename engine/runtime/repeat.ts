export interface Repeater {
  /** Runs the task without waiting for the interval. */
  poke(): void;
  /** Resolves once the task is no longer running. */
  stop(): Promise<void>;
}

/** Runs a task again and again, never twice at once, and without keeping the process alive. */
export function repeat(intervalMs: number, task: () => Promise<void>, onError: (error: unknown) => void): Repeater {
  let running: Promise<void> | undefined;
  let pokedWhileRunning = false;
  let stopped = false;

  const poke = (): void => {
    if (stopped) return;
    pokedWhileRunning = running !== undefined;
    running ??= task()
      .catch(onError)
      .finally(() => {
        running = undefined;
        if (pokedWhileRunning) poke();
      });
  };
  const timer = setInterval(() => {
    if (!running) poke();
  }, intervalMs).unref();

  return {
    poke,
    async stop() {
      stopped = true;
      clearInterval(timer);
      await running;
    },
  };
}
