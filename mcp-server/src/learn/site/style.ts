import { BASE_STYLE } from '../../view/html/style.ts';

export const STYLE = `${BASE_STYLE}
body{max-width:none;padding:0;display:grid;grid-template-columns:18rem minmax(0,1fr);align-items:start}
[hidden]{display:none!important}[id]{scroll-margin-top:4.5rem}
header{grid-column:1/-1;position:sticky;top:0;z-index:1;height:3.5rem;display:flex;gap:1.5rem;align-items:center;
padding:0 1.25rem;background:var(--page);border-bottom:1px solid var(--line)}
header a{text-decoration:none;white-space:nowrap}header .home{font-weight:650;color:var(--text);overflow:hidden;text-overflow:ellipsis}
header input{margin-left:auto;width:24rem;min-width:7rem;padding:.4rem .7rem;font:inherit;color:inherit;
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
@media (max-width:52rem){body{display:block}header{gap:.9rem}main{padding:1.25rem}.list td:first-child{min-width:7rem}
.list td:last-child{width:auto}.tree{position:static;height:auto;border:0;border-top:1px solid var(--line)}}
`;
