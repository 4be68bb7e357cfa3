//! A field of a struct.

use syn::{Expr, Ident, Type, ext::IdentExt};

use super::{
    ByBuild, Derived, Range, Width,
    deku::{Common, OnField},
    keys::{self, Key},
    take_attributes,
    types::wrapped,
};
use crate::mistakes::Mistakes;

pub struct Field {
    /// As written, without our attributes and deku's.
    pub syntax: syn::Field,
    pub ident: Ident,
    pub builds: Option<Range>,
    pub default: Option<Expr>,
    /// The builds on which it is the header's net id.
    pub header: Option<Range>,
    /// The field that the header repeats while this one is `None`.
    pub or: Option<Ident>,
    pub width: ByBuild<Width>,
    pub encoding: ByBuild<Type>,
    /// A derived number that comes just before it.
    pub prefix: Option<(Derived, ByBuild<Width>)>,
    /// The builds on which the body may stop before it.
    pub end: Option<Range>,
    pub deku: OnField,
}

impl Field {
    /// Every range that its keys have.
    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        let widths = self.prefix.iter().map(|(_, widths)| widths).chain([&self.width]);
        let widths = widths.flat_map(|it| &it.steps).map(|step| step.range);
        let encodings = self.encoding.steps.iter().map(|step| step.range);
        [self.builds, self.header, self.end].into_iter().flatten().chain(widths).chain(encodings)
    }

    /// `of` has the struct's deku keys.
    pub fn parse(mut syntax: syn::Field, of: &Common, mistakes: &mut Mistakes) -> Self {
        const OWN: &[&str] = &["builds", "default", "header", "or", "width", "count", "as"];
        let derived = Derived::ALL.map(Derived::name);
        let lines = take_attributes(&mut syntax.attrs, "layout", mistakes);
        let keys = keys::parse(lines, &[OWN, &derived, &["end"]].concat(), "a field", mistakes);
        let [header, end] = ["header", "end"].map(|name| match keys.get(name)? {
            Key { value: None, name } => Some(Range::all(name.span())),
            Key { .. } => keys.value(name, "", mistakes),
        });
        let width = keys.one_of(&["width", "count"], mistakes).map(|key| {
            let (name, example) = [("width", "width = u16"), ("count", "count = 8")][key];
            ByBuild::parse(&keys, name, example, mistakes)
        });
        let prefix = keys.one_of(&derived, mistakes).map(|key| {
            let how = Derived::ALL[key];
            (how, ByBuild::parse(&keys, how.name(), &format!("{} = u8", how.name()), mistakes))
        });
        let mut deku = OnField::parse(&mut syntax.attrs, of, mistakes);
        let if_bytes_remain =
            deku.cond.take_if(|it| it.text.replace(' ', "") == "!deku::reader.end()");
        let end = end.or(if_bytes_remain.map(|cond| Range::all(cond.span)));
        if let Some(cond) = deku.cond.take_if(|it| it.mentions("__reader")) {
            let message = "a condition is checked on a write too, where there is no reader; for a \
                field that is there if bytes remain, use `#[layout(end)]`";
            mistakes.add_gap(cond.span, message);
        }
        Self {
            ident: syntax.ident.clone().expect("the fields are named"),
            builds: keys.value("builds", r#"builds = "4.1..""#, mistakes),
            default: keys.value("default", "default = true", mistakes),
            header,
            or: keys.value("or", "or = unit", mistakes),
            width: width.unwrap_or_default(),
            encoding: ByBuild::parse(&keys, "as", "as = Millis", mistakes),
            prefix,
            end,
            deku,
            syntax,
        }
    }

    /// Its name, without `r#`.
    pub fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    pub fn ty(&self) -> &Type {
        &self.syntax.ty
    }

    /// Whether it is an `Option` whose contents are what is sent.
    pub fn is_option(&self) -> bool {
        wrapped(self.ty(), "Option").is_some() && !self.deku.is_custom()
    }

    /// Its type, without the `Option` if it [is one](Self::is_option).
    pub fn inner(&self) -> &Type {
        wrapped(self.ty(), "Option").filter(|_| self.is_option()).unwrap_or(self.ty())
    }

    /// The type of its entries, if it is a `Vec` of what is sent.
    pub fn entry(&self) -> Option<&Type> {
        wrapped(self.inner(), "Vec").filter(|_| !self.deku.is_custom())
    }

    /// The type of one value that is sent: its type without that `Option`, and without the `Vec` if
    /// it has [entries](Self::entry).
    pub fn leaf(&self) -> &Type {
        self.entry().unwrap_or(self.inner())
    }
}
