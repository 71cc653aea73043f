//! The grammar of `#[bitpack(...)]`, and what to say about an option that does not belong.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Meta};

use crate::errors::Errors;
use crate::model::{Given, Written};
use crate::tokens::{is_punct, split_at_commas, unwrapped};

/// Where a list of options stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Type,
    Variant,
    Field,
    FieldWas,
    VariantWas,
    Quantize,
}

/// The attributes that stand outside `#[bitpack(...)]`, each as it should be written.
const STANDALONE: [&str; 3] = ["bits(7)", "range(0..=100)", "quantize(0.0..1.0)"];

impl Place {
    /// Every option that is allowed here, as it should be written.
    fn examples(self) -> &'static [&'static str] {
        match self {
            Self::Type => &[
                "version = 1",
                "previous = OldType",
                "kind = 1",
                "model = \"file.model\"",
                "msb_first",
                "tag_bits = 4",
                "tag_key = \"type\"",
                "validate = Self::check",
                "bound = \"T: BitPack\"",
                "crate = path::to::codec_core",
            ],
            Self::Variant => &["since = 2", "name = \"Name\"", "was(name = \"Old\")"],
            Self::Field => &[
                "since = 2",
                "until = 1",
                "was(version = 1, bits = 3)",
                "default = 0",
                "max_len = 16",
                "words = ITEMS",
                "word_count = 120",
                "unordered",
                "clamp",
                "wrap",
                "varint",
                "skip",
                "with = OtherType",
                "each",
                "store = Type::to_stored",
                "load = Type::from_stored",
                "name = \"Name\"",
                "optional",
                "object",
            ],
            Self::FieldWas => &[
                "version = 1",
                "bits = 3",
                "range = 0..8",
                "quantize = 0.0..1.0",
                "step = 0.25",
                "max_len = 16",
                "word_count = 120",
                "words = false",
                "wrap = false",
                "varint = false",
                "len = 120",
                "fill = 0",
                "name = \"old_name\"",
            ],
            Self::VariantWas => &["name = \"Old\""],
            Self::Quantize => &["step = 0.25"],
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Type => "the type",
            Self::Variant => "a variant",
            Self::Field => "a field",
            Self::FieldWas | Self::VariantWas => "`was`",
            Self::Quantize => "`quantize`",
        }
    }

    /// What to say about the option `name`, which `rest` follows.
    fn unknown(self, name: &str, rest: &[TokenTree]) -> String {
        let elsewhere = [Self::Type, Self::Field];
        let owner = elsewhere
            .into_iter()
            .find(|place| find(place.examples(), name).is_some());
        let names = self.examples().iter().map(|example| name_of(example));
        let nearest = names.clone().min_by_key(|known| distance(name, known));
        let here = self.description();
        let on_item = matches!(self, Self::Type | Self::Variant | Self::Field);
        match (find(&STANDALONE, name), owner, nearest) {
            _ if on_item && name == "step" => {
                let step = argument_text(rest).unwrap_or_else(|| "0.25".to_owned());
                format!(
                    "`step` belongs to `quantize`; write `#[quantize(0.0..1.0, step = {step})]`"
                )
            }
            (Some(example), ..) if on_item || self == Self::Quantize => {
                let example = match argument_text(rest) {
                    Some(argument) => format!("{name}({argument})"),
                    None => example.to_owned(),
                };
                format!("`{name}` is an attribute of its own; write `#[{example}]` on a field")
            }
            (_, Some(owner), _) if on_item => {
                format!(
                    "`{name}` is not for {here}; move it to {}",
                    owner.description()
                )
            }
            (.., Some(known)) if distance(name, known) <= name.len().div_ceil(3) => {
                format!("unknown option `{name}`; did you mean `{known}`?")
            }
            _ => {
                let names = names.collect::<Vec<_>>().join("`, `");
                format!("unknown option `{name}`; {here} takes `{names}`")
            }
        }
    }
}

/// The user's own argument, from `= argument` or `(argument)`.
fn argument_text(rest: &[TokenTree]) -> Option<String> {
    let argument = match rest {
        [TokenTree::Group(group)] => group.stream(),
        [equals, value @ ..] if is_punct(equals, '=') => value.iter().cloned().collect(),
        _ => return None,
    };
    // Printing tokens puts spaces where nobody writes them.
    let mut text = argument.to_string();
    for tight in ["::", "..", "..="] {
        text = text.replace(&format!(" {tight}"), tight);
        text = text.replace(&format!("{tight} "), tight);
    }
    text = text.replace("..- ", "..-").replace("..=- ", "..=-");
    if text.starts_with("- ") {
        text.remove(1);
    }
    (!text.is_empty()).then_some(text)
}

fn name_of(example: &str) -> &str {
    example.split([' ', '(']).next().unwrap_or(example)
}

fn find(examples: &[&'static str], name: &str) -> Option<&'static str> {
    examples
        .iter()
        .copied()
        .find(|example| name_of(example) == name)
}

/// The edits that turn one word into the other.
fn distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.len()).collect();
    for (done, from_byte) in from.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (at, to_byte) in to.bytes().enumerate() {
            let replaced = diagonal + usize::from(from_byte != to_byte);
            diagonal = row[at + 1];
            row[at + 1] = replaced.min(row[at] + 1).min(diagonal + 1);
        }
    }
    row[to.len()]
}

/// One option that is known in its place and has the right form.
pub(super) struct Opt {
    pub(super) name: String,
    pub(super) tokens: TokenStream,
    /// What follows `=`, or stands in the parentheses.
    pub(super) argument: TokenStream,
    example: String,
}

/// Reads an option's argument, or says what is wrong with it.
pub(super) type Reader<T> = fn(TokenStream) -> Result<T, String>;

impl Opt {
    pub(super) fn value<T>(&self, read: Reader<T>, errors: &mut Errors) -> Given<T> {
        match read(self.argument.clone()) {
            Ok(value) => Some(Written {
                value,
                tokens: self.tokens.clone(),
            }),
            Err(problem) => {
                let Self { name, example, .. } = self;
                let tokens = if self.argument.is_empty() {
                    &self.tokens
                } else {
                    &self.argument
                };
                errors.at(tokens, format!("`{name}` {problem}, as in `{example}`"));
                None
            }
        }
    }

    pub(super) fn set<T>(&self, slot: &mut Given<T>, read: Reader<T>, errors: &mut Errors) {
        if slot.is_some() {
            let message = format!("`{}` is given twice; remove one", self.name);
            errors.at(&self.tokens, message);
        } else {
            *slot = self.value(read, errors);
        }
    }

    pub(super) fn set_flag(&self, slot: &mut Given<()>, errors: &mut Errors) {
        self.set(slot, |_| Ok(()), errors);
    }

    /// The options in its parentheses.
    pub(super) fn parts(&self, place: Place, errors: &mut Errors) -> Vec<Opt> {
        list(self.argument.clone(), place, errors)
    }
}

/// The options of all our attributes on one item. A standalone attribute counts as an option.
pub(super) fn options_of(attrs: &[Attribute], place: Place, errors: &mut Errors) -> Vec<Opt> {
    let mut options = Vec::new();
    for attr in attrs {
        let Some(name) = attr.path().get_ident().map(ToString::to_string) else {
            continue;
        };
        match (&attr.meta, find(&STANDALONE, &name)) {
            (Meta::List(all), None) if name == "bitpack" => {
                options.extend(list(all.tokens.clone(), place, errors));
            }
            (meta, None) if name == "bitpack" => {
                let example = place.examples()[0];
                let message = format!("options go in parentheses, as in `#[bitpack({example})]`");
                errors.at(meta, message);
            }
            (_, None) => {}
            (meta, Some(_)) if place != Place::Field => {
                let hint = if name == "bits" {
                    ", or size an enum's tag with `tag_bits`"
                } else {
                    ""
                };
                errors.at(
                    meta,
                    format!("`{name}` is for fields; move it to one{hint}"),
                );
            }
            (Meta::List(all), Some(example)) => options.push(Opt {
                name,
                tokens: all.to_token_stream(),
                argument: all.tokens.clone(),
                example: format!("#[{example}]"),
            }),
            (meta, Some(example)) => {
                let message = format!("`{name}` takes parentheses, as in `#[{example}]`");
                errors.at(meta, message);
            }
        }
    }
    options
}

pub(super) fn list(tokens: TokenStream, place: Place, errors: &mut Errors) -> Vec<Opt> {
    let takes_type = |first: &TokenTree| ["with", "previous"].contains(&&*first.to_string());
    let items = split_at_commas(tokens, takes_type).into_iter();
    items
        .filter(|item| !item.is_empty())
        .filter_map(|item| option(item, place, errors))
        .collect()
}

fn option(tokens: TokenStream, place: Place, errors: &mut Errors) -> Option<Opt> {
    let trees = unwrapped(tokens.clone());
    let [TokenTree::Ident(key), rest @ ..] = &trees[..] else {
        let example = place.examples()[0];
        errors.at(tokens, format!("expected an option, such as `{example}`"));
        return None;
    };
    let name = key.to_string();
    let Some(example) = find(place.examples(), &name) else {
        errors.at(key, place.unknown(&name, rest));
        return None;
    };
    let argument = match (example[name.len()..].chars().next(), rest) {
        (None, []) => TokenStream::new(),
        (Some(' '), [equals, value @ ..]) if is_punct(equals, '=') && !value.is_empty() => {
            value.iter().cloned().collect()
        }
        (Some('('), [TokenTree::Group(group)])
            if group.delimiter() == Delimiter::Parenthesis && !group.stream().is_empty() =>
        {
            group.stream()
        }
        (None, _) => {
            errors.at(tokens, format!("`{name}` takes no value; write it alone"));
            return None;
        }
        _ => {
            errors.at(tokens, format!("`{name}` is written like `{example}`"));
            return None;
        }
    };
    Some(Opt {
        name,
        tokens,
        argument,
        example: example.to_owned(),
    })
}
