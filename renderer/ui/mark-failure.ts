let shown = 0;

const count = (step: number): void => void document.body.toggleAttribute('data-shows-failure', (shown += step) > 0);

/** A ref for what tells of a failure, which turns the progress bar red. With `:has()`, each change would restyle the whole page. */
export function markFailure(): () => void {
  count(1);
  return () => count(-1);
}
