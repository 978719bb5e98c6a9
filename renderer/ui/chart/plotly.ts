import Plotly from 'plotly.js/lib/core';
import bar from 'plotly.js/lib/bar';
import choropleth from 'plotly.js/lib/choropleth';
import heatmap from 'plotly.js/lib/heatmap';
import sankey from 'plotly.js/lib/sankey';
import scattergeo from 'plotly.js/lib/scattergeo';
import createPlotlyComponent from 'react-plotly.js/factory';

// SVG traces only: they need no WebGL, and save as SVG.
Plotly.register([bar, choropleth, heatmap, sankey, scattergeo]);

export const Plot = createPlotlyComponent(Plotly);
export { Plotly };
