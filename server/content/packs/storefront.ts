import { randomUUID } from 'node:crypto';
import { AppError, message } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { both, permissionOf } from '../../../contract/platform/kit/index.ts';
import type { Currency } from '../../../contract/core/money.ts';
import { MAX_PACK_FILE_BYTES, packCalls, packResource, type PackCard } from '../../../contract/content/packs/index.ts';
import { nameOf, readPage } from '../../db/index.ts';
import { attachment, described, type Caller, type Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { namingFile, readUpload } from '../../platform/attachments/index.ts';
import { listingFor, withWords } from '../../shop/products/index.ts';
import { contentsOf, type Pack } from './contents.ts';
import { heldPacks } from './holding.ts';

const isStaff = (caller: Caller | undefined): boolean =>
  permits(caller?.permissions ?? [], permissionOf(packResource, 'query'));

export function packStorefront(workspace: Workspace): Feature<typeof packCalls>['handlers'] {
  const { db, clock, events } = workspace;
  const all = () =>
    db
      .selectFrom('packs')
      .selectAll()
      .orderBy('position', (item) => item.asc().nullsLast())
      .orderBy('id', 'desc');
  const onSale = () => all().where('status', '=', 'onSale');
  const notFound = () => new AppError('notFound');

  async function cardMaker(caller: Caller | undefined, currency: Currency): Promise<(pack: Pack) => Promise<PackCard>> {
    const listed = await listingFor(workspace, caller?.userId, currency);
    const held = await heldPacks(db, caller?.userId, clock.now());
    return async (pack) => ({
      productPackageId: pack.id,
      name: nameOf(pack),
      description: both(pack.description_en, pack.description_zh),
      ...listed(pack),
      records: (await contentsOf(workspace, pack.id)).records,
      heldUntil: held.get(pack.id) ?? null,
    });
  }
  const cards = async (packs: Pack[], caller: Caller | undefined, currency: Currency) =>
    Promise.all(packs.map(await cardMaker(caller, currency)));

  return {
    async packs({ keyword, currencyCode, ...page }, { visitor }) {
      const { total, rows } = await readPage(db, withWords(onSale(), keyword), page);
      return { total, rows: await cards(rows, visitor, currencyCode) };
    },
    topPacks: async ({ count, currencyCode }, { visitor }) =>
      cards(await onSale().limit(count).execute(), visitor, currencyCode),
    async myPacks({ currencyCode }, { caller }) {
      const ids = [...(await heldPacks(db, caller.userId, clock.now())).keys()];
      return ids.length === 0 ? [] : cards(await all().where('id', 'in', ids).execute(), caller, currencyCode);
    },
    async packDetails({ productPackageId: id, currencyCode }, { visitor }) {
      const pack = await all().where('id', '=', id).executeTakeFirstOrThrow(notFound);
      if (pack.status === 'draft' && !isStaff(visitor)) throw notFound();
      const { lines, fault } = await contentsOf(workspace, id);
      const files = await db
        .selectFrom('pack_files')
        .select(['id', 'name', 'bytes'])
        .where('pack_id', '=', id)
        .orderBy('name')
        .execute();
      return {
        ...(await (
          await cardMaker(visitor, currencyCode)
        )(pack)),
        lines: lines.map((line) => ({ ...line, product: nameOf(line.product) })),
        files: files.map((file) => ({ ...file, url: toHttpRequest(packCalls.packFile, { id: file.id }).url })),
        fault: pack.status === 'onSale' ? (fault ? message(fault.code) : null) : message('productOffShelf'),
      };
    },
    async packFile({ id }, { caller, reply }) {
      const file = await db.selectFrom('pack_files').selectAll().where('id', '=', id).executeTakeFirstOrThrow(notFound);
      if (!isStaff(caller) && !(await heldPacks(db, caller.userId, clock.now())).has(file.pack_id)) throw notFound();
      void reply.type('application/octet-stream').header('content-disposition', attachment(file.name));
      return Buffer.from(file.base64, 'base64');
    },
    async uploadPackFile({ productPackageId: pack_id }, context) {
      const { name, content } = await readUpload(context, { maxBytes: MAX_PACK_FILE_BYTES });
      await all().where('id', '=', pack_id).executeTakeFirstOrThrow(notFound);
      const id = randomUUID();
      await db
        .insertInto('pack_files')
        .values({ id, pack_id, name, bytes: content.length, base64: content.toString('base64') })
        .execute();
      await events.publish('shop');
      return { id };
    },
    removePackFile: described(
      async ({ id }: { id: string }) => {
        await db.deleteFrom('pack_files').where('id', '=', id).execute();
        await events.publish('shop');
        return null;
      },
      namingFile(db, 'pack_files'),
    ),
  };
}
