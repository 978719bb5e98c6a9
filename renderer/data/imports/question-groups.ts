import type { Answer, FileQuestion, FileReport } from '../../../contract/data/imports/index.ts';

export interface Asked {
  file: FileReport;
  question: FileQuestion;
}

/** One question, as it was asked of each file of one layout. */
export type Group = [Asked, ...Asked[]];

export function groupQuestions(files: FileReport[]): Map<string, Group> {
  const groups = new Map<string, Group>();
  for (const file of files) {
    for (const question of file.questions) {
      const { kind, field, column, message, answers } = question;
      // Each file may think another answer the likely one.
      const offered = answers.map(({ options }) => JSON.stringify(options)).sort();
      const key = JSON.stringify([file.columns, kind, field, column, message.code, offered]);
      const group = groups.get(key);
      if (group) group.push({ file, question });
      else groups.set(key, [{ file, question }]);
    }
  }
  return groups;
}

/** Files of one layout often differ in just these. */
export function variesByFile({ kind, field }: FileQuestion): boolean {
  return kind === 'missing' && field !== null && ['flow', 'date', 'year', 'month'].includes(field);
}

/** What all the files of a group add up to with this answer, if that is known of each in one unit. */
export function totalOf(group: Group, { options, total }: Answer): Answer['total'] {
  if (!total) return null;
  let amount = 0;
  for (const { question } of group) {
    const own = question.answers.find((other) => JSON.stringify(other.options) === JSON.stringify(options))?.total;
    if (own?.unit !== total.unit) return null;
    amount += own.amount;
  }
  return { amount, unit: total.unit };
}
