import { options } from "preact";

// The headings' font has no glyph for Persian's half-space, so WebKit takes the letter before one from another font.
// It does not if the half-space starts a text node.
const next = options.vnode;
options.vnode = (vnode) => {
  const { type, props } = vnode;
  if (typeof type === "string" && /^(h\d|summary)$/.test(type) && typeof props.children === "string")
    props.children = props.children.split(/(?=\u200c)/);
  next?.(vnode);
};
