/**
 * Run `work` for the latest state only: a call made while it runs leads to one more run.
 * @param {() => Promise<void>} work
 */
export function latest(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        await Promise.resolve(); // Changes made in one go lead to one run.
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
