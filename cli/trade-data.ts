import type { Board } from '../contract/analysis/boards/index.ts';
import type { ExportRequest } from '../contract/analysis/exports/index.ts';
import type { Forecast } from '../contract/analysis/forecasting/index.ts';
import type { Finding, IndicatorName, Question } from '../contract/analysis/indicators/index.ts';
import type { OutlierList } from '../contract/analysis/views/index.ts';
import type { Message } from '../contract/core/messages.ts';
import type { Field } from '../contract/data/fields/index.ts';
import type { Dimension } from '../contract/trade/fields.ts';
import type { Filter, OutlierRule, QueryInput, QueryResult } from '../contract/trade/query.ts';

export type OutlierRequest = OutlierRule & { filter: Filter; limit: number };

/** What a command may ask of records, whether they are in a folder or on a platform. */
export interface TradeData {
  fields(): Promise<Field[]>;
  /** The filter with the months that its relative period now means. */
  dated(filter: Filter): Promise<Filter>;
  query(query: QueryInput): Promise<QueryResult>;
  /** What a reader of the selection's figures must know. */
  notes(filter: Filter, by?: Dimension[]): Promise<Message[]>;
  indicator(name: IndicatorName, question: Question): Promise<Finding>;
  outliers(request: OutlierRequest): Promise<OutlierList>;
  forecast(filter: Filter, horizon: number): Promise<Forecast>;
  boards(): Promise<Board[]>;
  /** Gives the count of records written. */
  saveExport(request: ExportRequest, path: string): Promise<number>;
}

/** The notes for an answer that shows no growth. */
export const notesOnTotals = async (data: TradeData, filter: Filter, by?: Dimension[]): Promise<Message[]> =>
  (await data.notes(filter, by)).filter(({ code }) => code !== 'growthLeavesOutDatasets');
