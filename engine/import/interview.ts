import { AppError } from '../../contract/catalogue.ts';
import type { Answer, FileOptions, FileQuestion } from '../../contract/data/imports/index.ts';
import { checkLines } from './check/footers.ts';
import { checkStatistics } from './check/index.ts';
import { noteUnknownNames } from './check/unknown-names.ts';
import { makePlan } from './detect/make-plan.ts';
import { namesShipments } from './detect/plan.ts';
import type { Sheet } from './plan-files.ts';
import { effects, narrowed } from './detect/questions.ts';
import { stagedTotal } from './check/reconciliation.ts';
import { askIfAllRejected } from './rows/rejected.ts';
import { stageTable } from './rows/stage.ts';
import type { Scratch } from './scratch.ts';
import { unstage } from './staging.ts';

/*
 * One question may hide the next: totals cannot be checked before the dates are known. So that all come at once, a
 * table with a question is read again with the likely answer, until it raises no more.
 */

const MAX_ROUNDS = 6;
/** Beyond this many figures, a table is not read again only to show the total under another answer. */
const MAX_REREAD_FIGURES = 300_000;
const MAX_REREADS = 12;
const ANY_DATE: FileOptions = { set: { date: '2000' } };

/** Stages tables that have the same keys, without their totals and rejected rows. One with a question is not staged. */
async function read(scratch: Scratch, sheets: Sheet[]): Promise<void> {
  for (const sheet of sheets) {
    const { plan, fileNo } = sheet;
    await stageTable(scratch, plan, sheet);
    if (plan.questions.length > 0) continue;
    await checkLines(scratch, plan, fileNo);
    await askIfAllRejected(scratch, plan, fileNo);
  }
  await checkStatistics(
    scratch,
    sheets.filter(({ plan }) => plan.questions.length === 0),
  );
}

/** Reads the table as if these answers were given. Nothing if they do not fit it. */
async function readWith(scratch: Scratch, sheet: Sheet, answers: FileOptions[]): Promise<Sheet | undefined> {
  const { table, options, remembered, measure } = sheet.plan;
  await unstage(scratch, sheet.fileNo);
  try {
    const tried = { ...sheet, plan: makePlan(table, answers.reduce(narrowed, options), remembered, measure) };
    await read(scratch, [tried]);
    return tried;
  } catch (error) {
    if (error instanceof AppError) return undefined;
    throw error;
  }
}

const likely = ({ answers, field }: FileQuestion): FileOptions | undefined =>
  answers[0]?.options ?? (field === 'date' ? ANY_DATE : undefined);
const changesTotal = ({ kind, field }: FileQuestion): boolean =>
  !['dateOrder', 'fiscalStart', 'sheet'].includes(kind) && field !== 'date' && field !== 'flow';

/** Gives each answer the table's total under it. The table stands staged with the likely answers. */
async function weighAnswers(scratch: Scratch, sheet: Sheet, questions: FileQuestion[]): Promise<void> {
  const total = async (on?: 'money' | 'weight' | 'quantity'): Promise<Answer['total']> => {
    const found = await stagedTotal(
      scratch,
      [sheet.fileNo],
      on === 'weight' ? 'weight_kg' : on === 'quantity' ? on : undefined,
    );
    return found ? { amount: found.amount, unit: found.unit } : null;
  };
  const rereads: [FileQuestion, Answer][] = [];
  for (const question of questions.filter(changesTotal)) {
    for (const [at, answer] of question.answers.entries()) {
      const effect = effects.get(answer);
      const base = effect || at === 0 ? await total(effect?.on) : null;
      answer.total = base && { amount: base.amount * (effect?.factor ?? 1), unit: effect?.unit ?? base.unit };
      if (!effect && at > 0) rereads.push([question, answer]);
    }
  }
  if (sheet.plan.table.rows * sheet.plan.slots.length > MAX_REREAD_FIGURES) return;
  for (const [question, answer] of rereads.slice(0, MAX_REREADS)) {
    const answers = questions.flatMap((each) => (each === question ? answer.options : (likely(each) ?? [])));
    if (await readWith(scratch, sheet, answers)) answer.total = await total();
  }
}

async function askEverything(scratch: Scratch, sheet: Sheet): Promise<void> {
  const { plan } = sheet;
  const { questions } = plan;
  // Shipments raise no further question, so a large file need not be staged to ask for its flow.
  if (namesShipments(plan) && !questions.some(changesTotal)) return;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const answers = questions.map(likely);
    if (!answers.every((each) => each !== undefined) || questions.some(({ kind }) => kind === 'sheet')) return;
    const further = (await readWith(scratch, sheet, answers))?.plan.questions;
    if (further?.length === 0) return weighAnswers(scratch, sheet, questions);
    const isNew = ({ message }: FileQuestion): boolean =>
      questions.every((known) => JSON.stringify(known.message) !== JSON.stringify(message));
    if (!further?.some(isNew)) return;
    questions.push(...further.filter(isNew));
  }
}

/** Stages the tables that raise no question, and gives each of the others all of its questions. */
export async function readOrAsk(scratch: Scratch, sheets: Sheet[]): Promise<void> {
  await read(scratch, sheets);
  await noteUnknownNames(
    scratch,
    sheets.filter(({ plan }) => plan.questions.length === 0),
  );
  for (const sheet of sheets.filter(({ plan }) => plan.questions.length > 0)) {
    await askEverything(scratch, sheet);
    await unstage(scratch, sheet.fileNo);
  }
}
