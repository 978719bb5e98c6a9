const HEADING = /^#+\s*/;

/** Staff's plain text: each line is a paragraph, or a heading if it starts with #. */
export function Paragraphs({ text, heading: Heading }: { text: string; heading: 'h2' | 'h3' }) {
  return text
    .split(/\s*\n\s*/)
    .map((line, index) =>
      HEADING.test(line) ? <Heading key={index}>{line.replace(HEADING, '')}</Heading> : <p key={index}>{line}</p>,
    );
}
