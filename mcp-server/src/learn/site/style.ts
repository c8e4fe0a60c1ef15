import { DIAGRAM_STYLE } from '../../view/diagram/svg.ts';
import { BASE_STYLE } from '../../view/html/style.ts';

export const STYLE = `${BASE_STYLE}${DIAGRAM_STYLE}
body{max-width:none;padding:0;display:grid;grid-template-columns:18rem minmax(0,1fr);align-items:start}
[hidden]{display:none!important}[id]{scroll-margin-top:4.5rem}
header{grid-column:1/-1;position:sticky;top:0;z-index:1;height:3.5rem;display:flex;gap:1.5rem;align-items:center;
padding:0 1.25rem;background:var(--page);border-bottom:1px solid var(--line)}
header a{text-decoration:none;white-space:nowrap}header .home{font-weight:650;color:var(--text);overflow:hidden;text-overflow:ellipsis}
header input{margin-left:auto;flex:1 1 7rem;width:7rem;max-width:24rem;padding:.4rem .7rem;font:inherit;color:inherit;
background:var(--panel);border:1px solid var(--line);border-radius:6px}
main{grid-area:2/2;max-width:56rem;padding:1.5rem 2.25rem 4rem}h1{overflow-wrap:anywhere}
.tree{grid-area:2/1;position:sticky;top:3.5rem;height:calc(100vh - 3.5rem);overflow:auto;padding:1rem .75rem;
font-size:.875rem;border-right:1px solid var(--line)}
.tree ul{list-style:none;margin:0;padding:0}.tree ul ul{margin-left:.7rem;padding-left:.25rem;border-left:1px solid var(--line)}
.tree a{display:block;padding:.15rem .4rem;border-radius:4px;color:inherit;text-decoration:none;white-space:nowrap;
overflow:hidden;text-overflow:ellipsis}.tree a.muted{color:var(--muted)}
.tree a:hover,.tree [aria-current]{background:var(--panel)}.tree [aria-current]{font-weight:650}
.accepted{--state:var(--good)}.provisional{--state:var(--accent)}.stale{--state:var(--warn)}.open{--state:var(--muted)}
.dot::before{content:"●";display:inline-block;width:1.1em;color:var(--state)}
.dot.open::before{content:"○"}.dot.provisional::before{content:"◐"}.dot.stale::before{content:"▲"}
.dot.folder::before{content:"▸";color:var(--muted)}.dot.unfolded::before{content:"▾"}
.crumbs,.facts{margin:0 0 .5rem;font-size:.875rem;color:var(--muted)}
.facts{display:flex;flex-wrap:wrap;gap:.25rem 1.25rem}
.remark{padding:.5rem .9rem;border-left:3px solid var(--state);background:var(--panel)}
.bar{display:flex;height:.55rem;min-width:5rem;margin:.5rem 0;border-radius:4px;overflow:hidden;background:var(--line)}
.bar i{background:var(--state)}.bar .open{background:none}
.list td:first-child{min-width:11rem;overflow-wrap:anywhere}.list td:last-child{white-space:nowrap;width:9rem;font-size:.875rem}
.list .muted{font-size:.875rem}.list .bar{margin:.15rem 0}
.links{display:grid;grid-template-columns:repeat(auto-fit,minmax(16rem,1fr));gap:0 2rem;margin-top:2rem;border-top:1px solid var(--line)}
.links h2{margin-top:1.25rem;font-size:1.05rem}.links ul{margin:0;padding:0;list-style:none;font-size:.875rem;overflow-wrap:anywhere}
.note table{display:block;overflow-x:auto}.note :not(pre)>code{padding:.1em .3em;border-radius:4px;background:var(--panel)}
.markup{font:.8em/1.5 ui-monospace,monospace;color:var(--muted)}
blockquote{margin:1rem 0;padding:0 1rem;border-left:3px solid var(--line);color:var(--muted)}
.results ol{list-style:none;padding:0}.results li{padding:.6rem 0;border-top:1px solid var(--line);overflow-wrap:anywhere}
.results li p{margin:0;color:var(--muted);font-size:.875rem}
figure{margin:1.25rem 0}figcaption{margin-top:.6rem;font-size:.875rem;color:var(--muted);overflow-wrap:anywhere}
summary{cursor:pointer}figcaption ul{list-style:none;margin:.4rem 0;padding-left:1rem}
.confirmed{--_line:var(--good)}.unchecked{--_line:var(--warn)}.refuted{--_line:var(--bad)}
svg .unchecked,svg .unchecked line{stroke-dasharray:5 4}svg .refuted,svg .refuted line{stroke-width:3;stroke-dasharray:2 4}
.key{margin-left:.5rem;color:var(--text)}.key::before{content:"✓ ";color:var(--_line);font-weight:700}
.key.unchecked::before{content:"? "}.key.refuted::before{content:"✗ "}
.parts{font-size:.925rem}.parts td{overflow-wrap:anywhere}.parts td:first-child{width:26%}
.parts td:last-child{width:28%;font-size:.85rem}.parts td:last-child a{color:var(--muted);display:inline-block;margin-right:.5em}
.flow{padding:.55rem 0;border-top:1px solid var(--line)}.flow,.reading{overflow-wrap:anywhere}
.flow p,.reading p{margin:0;font-size:.9rem}.flow>p{margin-left:1rem}.reading li,.flow li{margin:.5rem 0}
.flow ul{list-style:none;margin:0 0 0 .3rem;padding-left:1rem;border-left:2px solid var(--line)}
.at,.flow summary span{margin-left:.4rem;font-size:.8rem;color:var(--muted)}
body.wide{display:block}.wide main{max-width:none}.wide h1{font-size:1.25rem}
.listing{padding:.5rem 0;tab-size:4;counter-reset:line}
.listing span{display:block;padding:0 1rem 0 8ch;white-space:pre-wrap;overflow-wrap:anywhere;scroll-margin-top:30vh}
.listing span::before{counter-increment:line;content:counter(line);float:left;width:6ch;margin-left:-8ch;text-align:right;color:var(--muted)}
.listing :target{background:color-mix(in srgb,var(--warn) 25%,transparent)}
@media (max-width:34rem){.parts tr,.parts td{display:block;width:auto!important}.parts th,.parts td:empty{display:none}
.parts tr:has(td){padding:.5rem 0;border-top:1px solid var(--line)}.parts td{padding:0;border:0}
.parts td:last-child::before{content:"Uses ";color:var(--muted)}.listing{margin:1rem -1.25rem;font-size:.75em}}
@media (max-width:52rem){body{display:block}header{gap:.9rem}main{padding:1.25rem}.list td:first-child{min-width:7rem}
.list td:last-child{width:auto}.tree{position:static;height:auto;border:0;border-top:1px solid var(--line)}}
`;
