import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { isSure, type nameCalls, type Trace } from '../../../contract/data/names/index.ts';
import { nameKindSchema } from '../../../contract/trade/merges.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import {
  addMerges,
  findMatches,
  refuseUnknownNames,
  searchNames,
  suggestionOf,
  sureMerges,
  traceNames,
  undecided,
  undoMerges,
} from '../../../engine/names/index.ts';
import { EVERYTHING, Reader } from '../../../engine/query/index.ts';
import { normalizeName } from '../../../engine/store/index.ts';
import type { Workspace } from '../../workspace.ts';
import { StoredMatches } from './stored-matches.ts';

const JOB_KIND = 'names';
const NO_TRACE: Trace = { records: 0, countries: [], goods: [], firstSeen: null, lastSeen: null };

function containing<Item>(items: Item[], text: string, namesOf: (item: Item) => string[]): Item[] {
  const wanted = normalizeName(text);
  return wanted ? items.filter((item) => namesOf(item).some((name) => normalizeName(name).includes(wanted))) : items;
}

export function namesFeature(workspace: Workspace): Feature<typeof nameCalls> {
  const { db, store, engine, jobs, events } = workspace;
  const stored = new StoredMatches(db);

  /** Names come from all the records, so editing them is not enough: the caller must also see those. */
  async function readerOfAll({ caller, signal }: CallContext): Promise<Reader> {
    if (!permits(caller.permissions, 'trade:records:all')) throw new AppError('forbidden');
    return new Reader(engine, await store.snapshot(), EVERYTHING, signal);
  }

  return {
    handlers: {
      async findNames({ kind, title = `Names (${kind})` }, context) {
        await readerOfAll(context);
        const { userId } = context.caller;
        const running = (await jobs.active(userId)).find((job) => job.kind === JOB_KIND && job.title === title);
        return running ?? jobs.enqueue({ kind: JOB_KIND, title, userId, input: { kind } });
      },
      async nameSuggestions({ kind, text, dismissed, offset, limit }, context) {
        const reader = await readerOfAll(context);
        const matches = await stored.read(kind, reader.snapshot);
        const groups = await undecided(db, reader.snapshot, kind, matches ?? []);
        const found = containing(dismissed ? groups.dismissed : groups.open, text, ({ members }) =>
          members.map(({ spellings }) => spellings[0] ?? ''),
        );
        const page = found.slice(offset, offset + limit);
        const traces = await traceNames(
          reader,
          kind,
          page.flatMap(({ members }) => members.map(({ key }) => key)),
        );
        const rows = page.map((match) => {
          const { members, ...suggestion } = suggestionOf(match);
          const traceAt = (place: number): Trace => traces.get(match.members[place]?.key ?? '') ?? NO_TRACE;
          return { ...suggestion, members: members.map((member, place) => ({ ...member, ...traceAt(place) })) };
        });
        const sure = groups.open.filter(({ reasons }) => isSure(reasons)).length;
        return { isCurrent: matches !== undefined, total: found.length, sure, rows };
      },
      async dismissNames({ ids, dismissed }) {
        const rows = [...new Set(ids)].map((suggestion) => ({ suggestion }));
        await (
          dismissed
            ? db
                .insertInto('name_dismissals')
                .values(rows)
                .onConflict((conflict) => conflict.doNothing())
            : db.deleteFrom('name_dismissals').where('suggestion', 'in', ids)
        ).execute();
        return null;
      },
      knownNames: async (request, context) => searchNames(await readerOfAll(context), request),
      async mergeNames({ kind, merges }, context) {
        await refuseUnknownNames(await readerOfAll(context), kind, merges);
        return addMerges(workspace, kind, merges);
      },
      async acceptSureNames({ kind }, context) {
        const { snapshot } = await readerOfAll(context);
        const { open } = await undecided(db, snapshot, kind, (await stored.read(kind, snapshot)) ?? []);
        return addMerges(workspace, kind, sureMerges(snapshot, kind, open));
      },
      async nameMerges({ kind, text, offset, limit }, context) {
        const merges = (await readerOfAll(context)).snapshot.merges.filter((merge) => merge.kind === kind);
        const steps = Map.groupBy(merges, ({ step }) => step);
        const found = containing(merges, text, ({ target, names }) => [target, ...names]).toReversed();
        const rows = found
          .slice(offset, offset + limit)
          .map((merge) => ({ ...merge, inStep: steps.get(merge.step)?.length ?? 1 }));
        return { total: found.length, rows };
      },
      undoMerges: (which) => undoMerges(store, which),
    },
    jobs: {
      [JOB_KIND]: {
        restartable: true,
        async run(input, { signal, report, userId }) {
          const { kind } = z.object({ kind: nameKindSchema }).parse(input);
          const groups = await store.withHeldSnapshot(async (snapshot) => {
            const matches = await findMatches(new Reader(engine, snapshot, EVERYTHING, signal), kind, report);
            await stored.write(kind, snapshot, matches);
            return matches.length;
          });
          await events.publish('trade', { userId });
          return { groups };
        },
      },
    },
  };
}
