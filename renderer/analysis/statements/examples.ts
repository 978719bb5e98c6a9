export const EXAMPLES = {
  columns: 'DESCRIBE records',
  partners: `SELECT flow, partner, count(*) AS records, round(sum(valueUsd)) AS usd
FROM records
GROUP BY ALL
ORDER BY usd DESC
LIMIT 20`,
  monthly: `SELECT flow, month, round(sum(valueUsd)) AS usd,
  usd - lag(usd) OVER (PARTITION BY flow ORDER BY month) AS change
FROM records
WHERE month IS NOT NULL
GROUP BY flow, month
ORDER BY flow, month`,
  topSellers: `SELECT hs2, exporter, round(sum(valueUsd)) AS usd
FROM records
WHERE exporter IS NOT NULL
GROUP BY hs2, exporter
QUALIFY rank() OVER (PARTITION BY hs2 ORDER BY usd DESC) <= 3
ORDER BY hs2, usd DESC`,
};

export const EXAMPLE_NAMES = Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[];
