// Plotly's file writes to `window` as it loads, which a server lacks. Nothing else runs between these lines.
import { takeWindowBack } from './lent-window.ts';
import assets from 'plotly.js/dist/plotly-geo-assets.js';

takeWindowBack();

export const WORLD = assets.topojson.world_50m;
