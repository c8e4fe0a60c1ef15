/** The look that all of stoa's pages share, light and dark. */
export const BASE_STYLE = `
:root{color-scheme:light dark;--page:#fcfcfa;--panel:#f2f1ec;--text:#1f2328;--muted:#5d646d;--line:#d9d8d0;
--accent:#245ea8;--good:#1c7440;--warn:#8f5c00;--bad:#b8262f}
@media (prefers-color-scheme:dark){:root{--page:#14171b;--panel:#1e2329;--text:#e4e7eb;--muted:#9ba4ae;
--line:#353c45;--accent:#7db3f5;--good:#62c888;--warn:#e3b04b;--bad:#f58a8f}}
*{box-sizing:border-box}
body{margin:0 auto;max-width:68rem;padding:2rem 1.25rem 4rem;background:var(--page);color:var(--text);
font:16px/1.55 system-ui,sans-serif;overflow-wrap:break-word}
h1{font-size:1.7rem;margin:0 0 .5rem}h2{font-size:1.25rem;margin:2.25rem 0 .75rem}h3{font-size:1.05rem}
a{color:var(--accent)}.muted{color:var(--muted)}
code,pre{font:.875em/1.5 ui-monospace,monospace}
pre{background:var(--panel);padding:.75rem 1rem;border-radius:6px;overflow-x:auto}pre code{font-size:1em}
table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}
th,td{padding:.4rem .6rem;border-bottom:1px solid var(--line);text-align:left;vertical-align:top}
th{color:var(--muted);font-size:.85rem}
`;

/** The look of each block. */
export const REPORT_STYLE = `${BASE_STYLE}
.accent{--tone:var(--accent)}.good{--tone:var(--good)}.warn{--tone:var(--warn)}.bad{--tone:var(--bad)}
.muted{--tone:var(--muted)}.violet{--tone:#9a6ad6}.teal{--tone:#1b9aa3}span[class]{color:var(--tone)}
h1,p code,li code,dd,summary{overflow-wrap:anywhere}[id]{scroll-margin-top:3.5rem}
nav{display:flex;flex-wrap:wrap;gap:.2rem 1.1rem;font-size:.9rem;padding:.75rem 0;border-block:1px solid var(--line)}
dl{display:grid;grid-template-columns:fit-content(38%) minmax(0,1fr);gap:.2rem 1.25rem}dt{color:var(--muted)}dd{margin:0}
.badge{border:1px solid;border-radius:1em;padding:.05em .6em;font-size:.85em;font-weight:600;white-space:nowrap}
.callout{border-left:4px solid var(--tone);background:var(--panel);padding:.6rem .9rem;border-radius:0 6px 6px 0}
.card{border:1px solid var(--line);border-radius:8px;padding:.25rem 1rem;margin:.9rem 0}
.card:target{border-color:var(--accent)}.card.toned{border-left:4px solid var(--tone)}
.card p,.card ul,.card pre,.card h3{margin:.6rem 0}.card ul{padding-left:1.2rem;color:var(--muted);font-size:.92rem}
details{margin:.5rem 0}summary{cursor:pointer}summary::marker{color:var(--accent)}details>div{padding-left:1rem}
.wide{overflow-x:auto;margin:1rem 0;container-type:inline-size}.figure{text-align:right;white-space:nowrap}
.short{white-space:nowrap}.long{min-width:16rem;overflow-wrap:anywhere}td details{margin:0}
tr:target{background:var(--panel)}.more{display:none}tr:has(>td>details[open])+.more,tr:target+.more{display:table-row}
.more>td>div{position:sticky;left:.6rem;width:calc(100cqw - 1.2rem)}
pre.lines{padding:.6rem 0}pre.lines code{display:block;width:max-content;min-width:100%}
pre.lines span{display:block;padding:0 1rem}
pre.lines [data-line]::before{content:attr(data-line);display:inline-block;width:5ch;margin:0 2ch 0 -1ch;text-align:right;color:var(--muted)}
pre.lines .good,pre.lines .bad{background:color-mix(in srgb,var(--tone) 10%,transparent)}
pre.lines .marked{color:inherit;background:color-mix(in srgb,var(--warn) 20%,transparent)}
figure{margin:1rem 0 1.5rem}span.key{margin-right:.8rem;font-size:.85rem;color:var(--muted);display:inline-block}
.key i{display:inline-block;width:.7em;height:.7em;margin-right:.35em;background:var(--tone);vertical-align:middle}
.key .dot{border-radius:50%}.key .line{width:1.1em;height:3px}.key .thin{height:1.5px}
.key .cross{background:none;color:var(--tone);font:1.2em/.5 sans-serif}.key .cross::before{content:"×"}
.key .dashed{background:none;border-top:2px dotted var(--tone)}
.plot>svg{display:block;width:100%;height:14rem}.plot svg{overflow:visible}
.plot>svg:has(.attempt){height:20rem}
svg text{font-size:12px;fill:var(--muted)}svg rect,svg circle,.attempt text{fill:var(--tone)}
svg line,polyline{fill:none;stroke:var(--tone);vector-effect:non-scaling-stroke}polyline{stroke-width:2.5}
polyline.thin{stroke-width:1.25}svg .dashed{stroke-dasharray:5 4}svg .grid{stroke:var(--line)}
.faded,.spread{opacity:.4}.attempt.muted circle{opacity:.6}.attempt:hover circle{stroke:var(--text);opacity:1}
svg .tip{fill:var(--text);opacity:0}svg .tip:hover{opacity:.08}
.meter{width:6rem;background:var(--panel);border-radius:2px}.bars .meter{display:block;width:100%;margin:2px 0}
.bars{display:grid;grid-template-columns:fit-content(40%) 1fr auto;gap:.4rem .9rem;align-items:center;margin-top:.5rem;
line-height:1.25;overflow-wrap:anywhere}.bars strong{text-align:right;white-space:nowrap}
.axis{display:flex;justify-content:space-between;border-top:1px solid var(--line);color:var(--muted)}
.phone{display:none}@media (max-width:46rem){.phone{display:inline}.desktop{display:none}}
@media print{nav{display:none}.card,figure{break-inside:avoid}.more{display:table-row}}
`;
