import Plotly from 'plotly.js/lib/core';
import bar from 'plotly.js/lib/bar';
import heatmap from 'plotly.js/lib/heatmap';
import sankey from 'plotly.js/lib/sankey';
import createPlotlyComponent from 'react-plotly.js/factory';

// SVG traces only: they need no WebGL, and save as SVG.
Plotly.register([bar, heatmap, sankey]);

export const Plot = createPlotlyComponent(Plotly);
export { Plotly };
