import type { CSSProperties } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Band, Board, SetTable, SetText, Slide } from '../../../contract/analysis/boards/index.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { composeBoard } from '../../../presentation/boards/compose.ts';
import { BODY_WIDTH } from '../../../presentation/boards/slide-tables.ts';
import { slidesOf } from '../../../presentation/boards/slides.ts';
import type { Figure } from '../../../presentation/chart/index.ts';
import type { Read } from '../../../presentation/panels/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { host } from '../../client/host/index.ts';
import { chartImage } from '../../ui/chart/index.ts';
import { safeFileName } from '../../ui/file-name.ts';
import './printing.css';

const placed = ({ top, height }: Band): CSSProperties => ({ top: `${top}pt`, height: `${height}pt` });

function Words({ text, className }: { text: SetText; className?: string }) {
  return (
    <div className={className} style={{ ...placed(text), fontSize: `${text.points}pt` }}>
      {text.paragraphs.map((paragraph, place) => (
        <p key={place} style={{ marginBottom: `${text.gap ?? 0}pt` }}>
          {paragraph}
        </p>
      ))}
    </div>
  );
}

function Rows({ table: { points, columns, rows } }: { table: SetTable }) {
  return (
    <table style={{ fontSize: `${points}pt` }}>
      <tbody>
        {rows.map(({ cells, height, role }, place) => (
          <tr key={place} data-role={role} style={{ height: `${height}pt` }}>
            {columns.map(({ width, isNumber, indent }, index) => (
              <td
                key={index}
                style={{ width: `${width}pt`, paddingLeft: `${6 + indent}pt`, textAlign: isNumber ? 'right' : 'left' }}
              >
                {cells[index]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PrintedSlide({ slide, image, number }: { slide: Slide; image: string | undefined; number: number }) {
  const { title, subtitle, lead, cards, body, table, foot } = slide;
  return (
    <section>
      <Words text={title} className="slide-title" />
      <Words text={subtitle} className="slide-quiet" />
      <Words text={lead} />
      <div className="slide-cards" style={placed(cards)}>
        {cards.facts.map(({ label, figure, remarks }) => (
          <div key={label}>
            <p>{label}</p>
            <strong style={{ fontSize: `${cards.points}pt` }}>{figure}</strong>
            <p>{remarks.join('\n')}</p>
          </div>
        ))}
      </div>
      <div style={placed(body)}>
        {table && <Rows table={table} />}
        {image && <img src={image} alt={title.paragraphs.join(' ')} />}
      </div>
      <Words text={foot} className="slide-quiet slide-foot" />
      <span className="slide-quiet">{number}</span>
    </section>
  );
}

async function imageOf({ picture, body }: Slide, figure: Figure | undefined): Promise<string | undefined> {
  if (picture) return `data:image/svg+xml,${encodeURIComponent(picture)}`;
  return figure && chartImage(figure, { width: BODY_WIDTH, height: body.height }, 12);
}

/** Lays the board out as its slides, which only print styles show, and has the host save those. */
export async function printBoard(board: Board, locale: Locale, isSample: boolean): Promise<void> {
  const read: Read = (name, input) => submitCall(name, input);
  const composed = await composeBoard(board, { locale, read, readNames: read, now: Date.now(), isSample });
  const slides = composed.contents.flatMap((page) => slidesOf(page, locale).map((slide) => ({ slide, page })));
  const images = await Promise.all(slides.map(({ slide, page }) => imageOf(slide, page.figure)));
  const paper = Object.assign(document.createElement('div'), { className: 'board-paper', lang: locale });
  const root = createRoot(document.body.appendChild(paper));
  try {
    flushSync(() =>
      root.render(
        <>
          <section className="slide-cover">
            <h1>{composed.title}</h1>
            <p className="slide-quiet">{composed.details.join('\n')}</p>
          </section>
          {slides.map(({ slide }, place) => (
            <PrintedSlide key={place} slide={slide} image={images[place]} number={place + 2} />
          ))}
        </>,
      ),
    );
    await Promise.all([...paper.querySelectorAll('img')].map((image) => image.decode()));
    await host.savePdf(safeFileName(board.name));
  } finally {
    root.unmount();
    paper.remove();
  }
}
