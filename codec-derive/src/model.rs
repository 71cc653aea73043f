//! A type and its attributes, as the later stages need them.

use proc_macro2::{Span, TokenStream};
use syn::{GenericParam, Generics, Ident, LitStr, Member, Path, Type, WherePredicate};

/// A value, with the tokens to underline if it turns out wrong.
#[derive(Clone)]
pub(crate) struct Written<T> {
    pub(crate) value: T,
    pub(crate) tokens: TokenStream,
}

/// An option that may be absent.
pub(crate) type Given<T> = Option<Written<T>>;

pub(crate) struct Item<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) generics: &'a Generics,
    pub(crate) options: TypeOptions,
    pub(crate) body: Body<'a>,
    /// `#[deprecated]`, which is for its users and not for its own `impl`.
    pub(crate) deprecated: bool,
    /// `#[repr(packed)]`, whose fields cannot be borrowed.
    pub(crate) packed: bool,
}

#[derive(Default)]
pub(crate) struct TypeOptions {
    pub(crate) version: Given<u8>,
    pub(crate) previous: Given<Type>,
    pub(crate) kind: Given<u8>,
    pub(crate) model: Given<LitStr>,
    pub(crate) msb_first: Given<()>,
    pub(crate) tag_bits: Given<u8>,
    pub(crate) tag_key: Given<String>,
    pub(crate) validate: Given<TokenStream>,
    pub(crate) bound: Given<Vec<WherePredicate>>,
    pub(crate) krate: Given<Path>,
}

pub(crate) enum Body<'a> {
    Struct(Vec<Field<'a>>),
    Enum(Vec<Variant<'a>>),
}

pub(crate) struct Variant<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) naming: Naming,
    /// An `i128` expression.
    pub(crate) discriminant: TokenStream,
    pub(crate) since: Given<u8>,
    pub(crate) fields: Vec<Field<'a>>,
}

/// What a field or variant is called in paths and schema files.
pub(crate) struct Naming {
    pub(crate) name: Written<String>,
    pub(crate) former: Vec<Written<String>>,
}

pub(crate) struct Field<'a> {
    pub(crate) member: Member,
    /// Of a removed field, the type inside its `PhantomData`.
    pub(crate) ty: &'a Type,
    pub(crate) naming: Naming,
    pub(crate) layout: WrittenRules,
    /// Oldest first.
    pub(crate) was: Vec<Written<Was>>,
    pub(crate) since: Given<u8>,
    pub(crate) until: Given<u8>,
    pub(crate) optional: Given<()>,
    pub(crate) default: Given<TokenStream>,
    pub(crate) skip: Given<()>,
    pub(crate) with: Given<Type>,
    pub(crate) each: Given<Each>,
    /// The functions that convert to and from the type of `with`.
    pub(crate) store: Given<TokenStream>,
    pub(crate) load: Given<TokenStream>,
    /// A mistake in it was reported, so further checks would only add noise.
    pub(crate) broken: bool,
}

/// The way from a field to the elements that `each` converts.
pub(crate) struct Each {
    /// From the field's own type inwards.
    pub(crate) containers: Vec<Type>,
    pub(crate) element: Type,
    /// The same containers around the type of `with`.
    pub(crate) stored: Type,
}

/// The options that decide a field's choices. Numbers are `i128` or `f64` expressions.
#[derive(Clone, Default)]
pub(crate) struct WrittenRules {
    pub(crate) bits: Given<TokenStream>,
    pub(crate) range: Given<Range>,
    pub(crate) quantize: Given<Range>,
    pub(crate) step: Given<TokenStream>,
    pub(crate) max_len: Given<Vec<TokenStream>>,
    pub(crate) len: Given<TokenStream>,
    pub(crate) words: Given<Words>,
    pub(crate) word_count: Given<TokenStream>,
    /// `words = false`, which only `was` can give.
    pub(crate) no_words: Given<()>,
    pub(crate) object: Given<()>,
    pub(crate) unordered: Given<()>,
    pub(crate) clamp: Given<()>,
    /// Only `was` can give `false`, for this and for `varint`.
    pub(crate) wrap: Given<bool>,
    pub(crate) varint: Given<bool>,
    /// Whether this is an older layout, whose limits have changed since.
    pub(crate) outgrown: bool,
}

/// The argument of `words`.
#[derive(Clone)]
pub(crate) struct Words {
    pub(crate) list: TokenStream,
    /// What an export calls the list.
    pub(crate) name: String,
    /// The same for the fields of a type that name the same list, and for no others.
    pub(crate) number: usize,
}

#[derive(Clone)]
pub(crate) struct Range {
    pub(crate) start: TokenStream,
    pub(crate) end: TokenStream,
    pub(crate) inclusive: bool,
}

/// What was different up to and including `version`.
pub(crate) struct Was {
    pub(crate) version: u8,
    pub(crate) changes: WrittenRules,
    /// The value of the elements that the array gained after `version`.
    pub(crate) fill: Given<TokenStream>,
}

impl<'a> Item<'a> {
    /// The fields of the struct, or of every variant.
    pub(crate) fn fields(&self) -> Vec<&Field<'a>> {
        match &self.body {
            Body::Struct(fields) => fields.iter().collect(),
            Body::Enum(variants) => variants.iter().flat_map(|v| &v.fields).collect(),
        }
    }

    /// The names that make tokens depend on the instantiation.
    pub(crate) fn generic_names(&self) -> Vec<Ident> {
        let parameters = &self.generics.params;
        let names = parameters.iter().map(|parameter| match parameter {
            GenericParam::Lifetime(lifetime) => lifetime.lifetime.ident.clone(),
            GenericParam::Type(ty) => ty.ident.clone(),
            GenericParam::Const(constant) => constant.ident.clone(),
        });
        let this = (!parameters.is_empty()).then(|| Ident::new("Self", Span::call_site()));
        names.chain(this).collect()
    }

    pub(crate) fn version(&self) -> Option<u8> {
        self.options.version.as_ref().map(|version| version.value)
    }
}

impl Field<'_> {
    pub(crate) fn is_stored(&self) -> bool {
        self.skip.is_none()
    }

    /// The type whose `BitPack` does the work.
    pub(crate) fn stored_type(&self) -> &Type {
        match (&self.each, &self.with) {
            (Some(each), _) => &each.value.stored,
            (None, Some(with)) => &with.value,
            (None, None) => self.ty,
        }
    }

    /// The version that added it, unless that is the first.
    pub(crate) fn added_in(&self) -> Option<u8> {
        (self.since.as_ref().map(|since| since.value)).filter(|&since| since > 1)
    }

    /// The last version that has it, if it was removed.
    pub(crate) fn removed_after(&self) -> Option<u8> {
        self.until.as_ref().map(|until| until.value)
    }

    /// The whole layout for each `was`, oldest first.
    pub(crate) fn old_layouts(&self) -> Vec<(u8, WrittenRules)> {
        let mut layout = self.layout.clone();
        let mut layouts = Vec::new();
        for was in self.was.iter().rev() {
            layout = layout.before(&was.value.changes);
            layouts.insert(0, (was.value.version, layout.clone()));
        }
        layouts
    }
}

impl WrittenRules {
    /// The tokens of each option that was given.
    pub(crate) fn given(&self) -> impl Iterator<Item = &TokenStream> {
        [
            tokens(&self.bits),
            tokens(&self.range),
            tokens(&self.quantize),
            tokens(&self.step),
            tokens(&self.max_len),
            tokens(&self.len),
            tokens(&self.words),
            tokens(&self.word_count),
            tokens(&self.no_words),
            tokens(&self.object),
            tokens(&self.unordered),
            tokens(&self.clamp),
            tokens(&self.wrap),
            tokens(&self.varint),
        ]
        .into_iter()
        .flatten()
    }

    /// The older layout that differs from this one by `changes`.
    fn before(self, changes: &Self) -> Self {
        let changes = changes.clone();
        let quantized = self.quantize.is_some() || changes.quantize.is_some();
        let limits_changed = changes.range.is_some()
            || changes.quantize.is_some()
            || changes.wrap.is_some()
            || (changes.bits.is_some() && !quantized);
        let bits_replaced = changes.step.is_some() || (changes.range.is_some() && !quantized);
        let range_replaced = changes.bits.is_some() && !quantized;
        let step_replaced = changes.bits.is_some();
        Self {
            bits: changes.bits.or(self.bits.filter(|_| !bits_replaced)),
            range: changes.range.or(self.range.filter(|_| !range_replaced)),
            quantize: changes.quantize.or(self.quantize),
            step: changes.step.or(self.step.filter(|_| !step_replaced)),
            max_len: changes.max_len.or(self.max_len),
            len: changes.len.or(self.len),
            words: self.words.filter(|_| changes.no_words.is_none()),
            word_count: changes.word_count.or(self.word_count),
            no_words: changes.no_words,
            object: self.object,
            unordered: self.unordered,
            // Writing an old version must refuse a value that needs the new limits, not clamp it.
            clamp: self.clamp.filter(|_| !limits_changed),
            wrap: changes.wrap.or(self.wrap),
            varint: changes.varint.or(self.varint),
            outgrown: self.outgrown || limits_changed,
        }
    }
}

pub(crate) fn tokens<T>(given: &Given<T>) -> Option<&TokenStream> {
    given.as_ref().map(|written| &written.tokens)
}
