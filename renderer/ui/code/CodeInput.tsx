import { useEffect, useId, useImperativeHandle, useRef, useState, type KeyboardEvent, type Ref } from 'react';

export interface Completion {
  /** As it is written into the text. */
  text: string;
  /** What is said beside it. */
  detail: string;
}

/** What can be written at the caret. */
export interface Offer {
  completions: Completion[];
  /** What a completion replaces. */
  from: number;
  to: number;
  /** Enough is typed for the list to open unasked. */
  isBegun: boolean;
}

export interface CodeHandle {
  focus: () => void;
  openList: () => void;
}

interface CodeInputProps {
  ref?: Ref<CodeHandle>;
  label: string;
  listLabel: string;
  describedBy: string;
  value: string;
  onChange: (value: string) => void;
  onCaret?: (caret: number) => void;
  offerAt: (value: string, caret: number) => Offer;
  mistake?: { from: number; to: number };
}

/** A text area between two copies of its text: one below marks the mistake, and one above places the completions. */
export function CodeInput({
  ref,
  label,
  listLabel,
  describedBy,
  value,
  onChange,
  onCaret,
  offerAt,
  mistake,
}: CodeInputProps) {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  /** The place of the highlighted completion, while the list is open. */
  const [active, setActive] = useState<number>();
  const offer = active === undefined ? undefined : offerAt(value, caret);
  const completions = offer?.completions ?? [];
  const chosen = completions[active ?? 0];
  useEffect(() => {
    document.getElementById(`${id}-${active ?? ''}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);
  useImperativeHandle(ref, () => ({
    focus: () => area.current?.focus(),
    openList() {
      area.current?.focus();
      setActive(0);
    },
  }));

  function moved({ selectionStart }: HTMLTextAreaElement): void {
    setCaret(selectionStart);
    onCaret?.(selectionStart);
  }

  function complete({ text }: Completion): void {
    if (!area.current || !offer) return;
    area.current.setRangeText(text, offer.from, offer.to, 'end');
    onChange(area.current.value);
    moved(area.current);
    setActive(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const isPlain = !event.shiftKey && !event.ctrlKey && !event.metaKey;
    if (event.key === ' ' && event.ctrlKey) setActive(0);
    else if (!chosen) return;
    else if (step) setActive(((active ?? 0) + step + completions.length) % completions.length);
    else if (isPlain && (event.key === 'Enter' || event.key === 'Tab')) complete(chosen);
    else if (event.key === 'Escape') setActive(undefined);
    else {
      if (/^(Arrow|Home|End|Page|Enter)/.test(event.key)) setActive(undefined);
      return;
    }
    event.preventDefault();
  }

  const { from = 0, to = 0 } = mistake ?? {};
  return (
    <div className="code-box">
      <div aria-hidden className="code-marks">
        {value.slice(0, from)}
        {mistake && <mark>{value.slice(from, to) || ' '}</mark>}
        {`${value.slice(to)}\n`}
      </div>
      <textarea
        ref={area}
        autoFocus
        spellCheck={false}
        autoCapitalize="off"
        aria-label={label}
        aria-invalid={mistake !== undefined}
        aria-describedby={describedBy}
        aria-autocomplete="list"
        aria-controls={chosen && `${id}-list`}
        aria-activedescendant={chosen && `${id}-${active ?? 0}`}
        value={value}
        onChange={({ target }) => {
          onChange(target.value);
          moved(target);
          setActive(offerAt(target.value, target.selectionStart).isBegun ? 0 : undefined);
        }}
        onSelect={({ currentTarget }) => moved(currentTarget)}
        onKeyDown={onKeyDown}
        onMouseDown={() => setActive(undefined)}
        onBlur={() => setActive(undefined)}
      />
      {chosen && (
        <div className="code-completing">
          <div aria-hidden>{`${value.slice(0, caret)}\u200b`}</div>
          {/* A click on the list must leave the focus in the text. */}
          <ul
            id={`${id}-list`}
            role="listbox"
            tabIndex={-1}
            aria-label={listLabel}
            onMouseDown={(event) => event.preventDefault()}
          >
            {completions.map((completion, place) => (
              <li
                key={completion.text}
                id={`${id}-${place}`}
                role="option"
                aria-selected={place === active}
                onClick={() => complete(completion)}
              >
                <code>{completion.text.replace(/\($/, '')}</code>
                <span className="muted ellipsis">{completion.detail}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
