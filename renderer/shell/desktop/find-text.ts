// Chromium's own search finds the find bar's text too, and takes the focus, which breaks off Chinese input.

/** React splits a sentence over neighbouring nodes, so those are searched as one. */
function runsOfText(root: Element): Text[][] {
  const runs: Text[][] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    const run = runs.at(-1);
    if (run?.at(-1) === node.previousSibling) run.push(node);
    else runs.push([node]);
  }
  return runs;
}

/** The node that holds the character at this place of a run, and its place there. */
function locate(run: Text[], place: number): [Text, number] {
  let rest = place;
  for (const node of run) {
    if (rest < node.length) return [node, rest];
    rest -= node.length;
  }
  throw new RangeError('The place is past the end of the text');
}

function isInSight(node: Text | undefined): boolean {
  const element = node?.parentElement;
  return Boolean(
    element?.checkVisibility({ visibilityProperty: true }) && !element.closest('.ag-aria-description-container'),
  );
}

/** Every place where the page shows this text, whatever its case. */
export function findText(text: string): Range[] {
  if (!text.trim()) return [];
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'), 'giu');
  return runsOfText(document.body).flatMap((run) => {
    const hits = [
      ...run
        .map(({ data }) => data)
        .join('')
        .matchAll(pattern),
    ];
    if (hits.length === 0 || !isInSight(run[0])) return [];
    return hits.map(({ index, 0: hit }) => {
      const range = new Range();
      const [last, place] = locate(run, index + hit.length - 1);
      range.setStart(...locate(run, index));
      range.setEnd(last, place + 1);
      return range;
    });
  });
}

/** Paints the matches, and brings the current one into view. */
export function markMatches(matches: Range[], current?: Range): void {
  document.body.toggleAttribute('data-has-matches', matches.length > 0);
  CSS.highlights.set('match', new Highlight(...matches));
  CSS.highlights.set('current-match', new Highlight(...(current ? [current] : [])));
  current?.startContainer.parentElement?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
