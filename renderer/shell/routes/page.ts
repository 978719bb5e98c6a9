import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';

/** A page whose code is fetched when it is first opened. */
export function page<Name extends string>(
  path: string,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
): RouteObject {
  return { path, lazy: { Component: async () => (await load())[name] } };
}

/** The pages of one part of the product, by the frame that they stand in. */
export interface Area {
  /** Analysis views, below /my-database. They share one filter. */
  views?: RouteObject[];
  /** Other pages below /my-database. */
  myDatabase?: RouteObject[];
  /** Elsewhere, in the same frame: one's own account, and the back office. */
  sidebar?: RouteObject[];
  /** In the 1280 px column, under the top bar. */
  column?: RouteObject[];
  /** A card under the top bar. */
  card?: RouteObject[];
  /** With no frame at all. */
  bare?: RouteObject[];
}
