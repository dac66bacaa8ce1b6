//! What a material looks like, as far as a texture, a tint and a blend mode can say.

use glam::{DVec4, Vec4Swizzles};

use super::curves::rgba;
use super::library::{Alpha, Library, Link, Texture};
use super::scene::class;
use super::yaml;
use crate::import::assets::SOFT_DOT;
use crate::import::blend::{self, Factor};
use crate::import::files::{self, FileId};
use crate::import::message::{Report, say};
use crate::import::text;
use crate::import::tree::{Field, Node, Reader};

/// The Universal Render Pipeline's particle, lit and unlit shaders, and whether each is lit.
const URP_SHADERS: [(&str, bool); 5] = [
    ("0406db5a14f94604a8c57ccfbc9f3b46", false),
    ("b7839dad95683814aa64166edc107ae2", true),
    ("8516d7a69675844a7a0b7095af7c46af", true),
    ("933532a4fcc9baf4fa0491de14d08ed7", true),
    ("650dd9526735d5b46b79224bc6e94025", false),
];

/// The pipeline's default materials, which live in its package and not among a project's assets.
const URP_PARTICLE_MATERIAL: &str = "e823cd5b5d27c0f4b8256e7c12ee3e6d";
const URP_SPRITE_MATERIALS: [&str; 2] = ["a97c105638bdf8b4a8650670310a4cd3", "9dfc825aed78fcd4ba02077103263b40"];

const MAX_VARIANT_DEPTH: usize = 8;

/// Colours brighter than white are linear light, and ours blend as sRGB.
const GAMMA: f64 = 2.2;

#[derive(Clone)]
pub struct Material {
    pub texture: Texture,
    pub blend: &'static str,
    /// No channel is above 1; the rest is in `intensity`.
    pub tint: DVec4,
    pub intensity: f64,
    pub is_lit: bool,
    /// The distance from a solid within which particles fade.
    pub softness: f64,
    pub blends_frames: bool,
}

impl Material {
    fn plain(texture: &str, blend: &'static str) -> Self {
        let texture = Texture::built_in(texture, true);
        Self { texture, blend, tint: DVec4::ONE, intensity: 1.0, is_lit: false, softness: 0.0, blends_frames: false }
    }

    /// `user` is the system's name, which hints at a stand-in.
    pub fn find(reference: Option<Field>, user: &str, library: &mut Library) -> Self {
        let Some(link) = reference.and_then(Link::of) else {
            return Self::plain(SOFT_DOT, "alpha");
        };
        match link.id {
            _ if link.guid == URP_PARTICLE_MATERIAL => return Self::plain(SOFT_DOT, "alpha"),
            _ if URP_SPRITE_MATERIALS.contains(&link.guid) => {
                return Self::plain("square", "alpha");
            }
            _ if !link.is_built_in() => {}
            10301 | 10308 => return Self::plain(SOFT_DOT, "alpha"),
            10302 | 10303 => return Self { is_lit: true, ..Self::plain("square", "alpha") },
            _ => return Self::plain("square", "alpha"),
        }
        let (file, report) = (library.find(link), library.report());
        if let Some(file) = file.filter(|file| !library.materials.contains_key(file)) {
            let own = Report::default();
            if let Some(material) = read(file, library, &own) {
                let messages = own.into_notes().into_iter().map(|note| note.message).collect();
                library.materials.insert(file, (material, messages));
            }
        }
        if let Some((material, messages)) = file.and_then(|file| library.materials.get(&file)) {
            messages.iter().for_each(|message| report.add(message.clone()));
            return material.clone();
        }
        let user = user.to_ascii_lowercase();
        let glows =
            ["fire", "flame", "spark", "glow", "flash", "light", "explo"].iter().any(|word| user.contains(word));
        let blend = if glows && !user.contains("smoke") { "additive" } else { "alpha" };
        report.add(match file {
            Some(file) => say!(UnreadMaterial, files::file_name(library.job.files.path(file)), SOFT_DOT, blend),
            None => say!(MissingMaterial, text::excerpt(link.guid), SOFT_DOT, blend),
        });
        Self::plain(SOFT_DOT, blend)
    }
}

/// A material's properties of one kind, in any of their three layouts.
fn properties<'a>(material: Field<'a>, kind: &str) -> Vec<(&'a str, Field<'a>)> {
    let list = material.get("m_SavedProperties").get(kind);
    let property = |entry: Field<'a>| match entry.get("first") {
        first if first.exists() => Some((first.get("name").text(), entry.get("second"))),
        _ => entry.entries().next(),
    };
    list.items().chain(list.entries().map(|entry| entry.1)).filter_map(property).collect()
}

fn first<'a>(properties: &[(&str, Field<'a>)], names: &[&str]) -> Option<Field<'a>> {
    names
        .iter()
        .find_map(|name| properties.iter().find(|property| property.0.eq_ignore_ascii_case(name)))
        .map(|found| found.1)
}

/// What a shader does with its material.
struct Shader {
    /// `None` where the material's properties say.
    blend: Option<&'static str>,
    tints: &'static [&'static str],
    /// The old particle shaders double their tint, so that grey is neutral.
    gain: f64,
    is_lit: bool,
}

fn built_in_shader(id: i64) -> Shader {
    let old = |blend, tints, gain| Shader { blend: Some(blend), tints, gain, is_lit: false };
    match id {
        200 | 201 => old("additive", &["_TintColor"], 2.0),
        203 | 209 => old("alpha", &["_TintColor"], 2.0),
        202 | 204 => old("screen", &[], 1.0),
        205 | 206 | 10723 => old("multiply", &[], 1.0),
        207 => old("premultiplied", &[], 1.0),
        10720 => old("additive", &[], 1.0),
        208 | 10721 | 10722 | 10750 | 10751 => old("alpha", &[], 1.0),
        10753 | 10770 => old("alpha", &["_Color"], 1.0),
        _ => Shader { blend: None, tints: &["_Color"], gain: 1.0, is_lit: id < 200 || id == 210 },
    }
}

/// The factors of the first `Blend` line in a shader's source, unless they are properties.
fn declared_blend(source: &str) -> Option<[Factor; 2]> {
    source.lines().find_map(|line| {
        let mut words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        words.next().filter(|word| word.eq_ignore_ascii_case("Blend"))?;
        Some([Factor::from_name(words.next()?)?, Factor::from_name(words.next()?)?])
    })
}

fn read(file: FileId, library: &mut Library, report: &Report) -> Option<Material> {
    let files = library.job.files;
    let parse = |file| {
        let documents = yaml::documents(files.text(file)).ok()?;
        documents.iter().find(|document| document.class == class::MATERIAL)?.parse().ok()
    };
    // A variant holds only the properties in which it differs from its parent.
    let parent = |node: &Node| parse(files.with_guid(node.get("m_Parent")?.get("guid")?.as_text()?, file)?);
    let lineage: Vec<_> = std::iter::successors(parse(file), parent).take(MAX_VARIANT_DEPTH).collect();
    let reader = Reader::default();
    let material = reader.read(lineage.first()?);
    let inherited = |kind| lineage.iter().flat_map(|node| properties(reader.read(node), kind)).collect::<Vec<_>>();
    let [textures, floats, colors] = ["m_TexEnvs", "m_Floats", "m_Colors"].map(inherited);
    let link = Link::of(material.get("m_Shader")).unwrap_or(Link { guid: "", id: 0 });
    let urp = URP_SHADERS.iter().find(|shader| shader.0 == link.guid);
    let is_custom = !link.is_built_in() && urp.is_none();
    report.add_if(is_custom, say!(CustomShader));
    let shader = match urp {
        _ if link.is_built_in() => built_in_shader(link.id),
        Some(&(_, is_lit)) => Shader { blend: None, tints: &["_BaseColor"], gain: 1.0, is_lit },
        None => Shader { blend: None, tints: &["_BaseColor", "_Color", "_TintColor"], gain: 1.0, is_lit: false },
    };

    let source = library.find(link).filter(|&file| files::is_among(files.path(file), "shader"));
    let factor = |names: &[&str]| Factor::from_unity(first(&floats, names)?.integer());
    let saved = || {
        Some([
            factor(&["_SrcBlend", "_BlendSrc", "_BUILTIN_SrcBlend"])?,
            factor(&["_DstBlend", "_BlendDst", "_BUILTIN_DstBlend"])?,
        ])
    };
    let factors = source.and_then(|source| declared_blend(files.text(source))).or_else(saved);
    let is_opaque = shader.blend.is_none() && factors == Some([Factor::One, Factor::Zero]);
    let blend = shader.blend.unwrap_or_else(|| match factors {
        Some([source, destination]) if !is_opaque => blend::nearest(source, destination, report),
        None if files::stem(files.path(file)).to_ascii_lowercase().contains("add") => "additive",
        _ => "alpha",
    });
    let is_cut_out = first(&floats, &["_AlphaClip"]).is_some_and(Field::flag)
        || first(&floats, &["_Mode"]).is_some_and(|mode| mode.integer() == 1);
    let alpha = match blend {
        _ if is_opaque && !is_custom && !is_cut_out => Alpha::Ignored,
        "alpha" | "multiply" if is_custom && !is_opaque => Alpha::Needed,
        // The standard shaders multiply by alpha themselves.
        "premultiplied" if shader.blend.is_some() || is_custom => Alpha::Premultiplied,
        _ => Alpha::Kept,
    };

    let main = ["_BaseMap", "_MainTex", "_BaseColorMap", "_UnlitColorMap", "_MainTexture", "_Texture"];
    let main = if link.is_built_in() { &main[1..2] } else { &main };
    let is_set = |slot: &Field| Link::of(slot.get("m_Texture")).is_some();
    let slot = main.iter().find_map(|name| first(&textures, &[name]).filter(is_set));
    // A shader graph names its textures as it likes.
    let has_main = first(&textures, main).is_some();
    let slot = slot.or_else(|| textures.iter().map(|slot| slot.1).find(is_set).filter(|_| is_custom && !has_main));
    let is_shifted = |slot: Field| {
        slot.get("m_Offset").vec2() != glam::DVec2::ZERO || slot.get("m_Scale").vec3_or(1.0) != glam::DVec3::ONE
    };
    report.add_if(slot.is_some_and(is_shifted), say!(LeftOut, "Material: Tiling, Offset"));
    let texture = match slot.and_then(|slot| Link::of(slot.get("m_Texture"))) {
        Some(link) => library.texture(link, alpha, report),
        None => Texture::built_in("square", true),
    };

    let mut tint = first(&colors, shader.tints).map_or(DVec4::ONE, |color| rgba(color) * shader.gain);
    if has_keyword(material, "_EMISSION")
        && let Some(glow) = first(&colors, &["_EmissionColor"]).map(rgba).filter(|glow| glow.xyz().max_element() > 0.0)
    {
        report.add(say!(Approximated, "Material: Emission"));
        tint += glow.with_w(0.0);
    }
    // A custom shader may mean anything by these names, and has its own line in the report.
    let has_option = |names: &[&str]| !is_custom && first(&floats, names).is_some_and(Field::flag);
    report.add_if(has_option(&["_ColorMode"]), say!(Replaced, "Material: Color Mode", "Multiply"));
    report.add_if(has_option(&["_DistortionEnabled"]), say!(LeftOut, "Material: Distortion"));
    report.add_if(has_option(&["_CameraFadingEnabled"]), say!(LeftOut, "Material: Camera Fading"));
    let fade = first(&floats, &["_SoftParticlesFarFadeDistance"]).map_or(1.0, Field::number);
    let (mut color, opacity) = (tint.xyz().max(glam::DVec3::ZERO), if alpha == Alpha::Ignored { 1.0 } else { tint.w });
    if shader.gain == 1.0 && color.max_element() > 1.0 {
        color = color.powf(1.0 / GAMMA);
    } else if blend == "additive" {
        color *= opacity.max(1.0);
    }
    let intensity = color.max_element().max(1.0);
    let blend = if blend == "premultiplied" { "alpha" } else { blend };
    Some(Material {
        texture,
        blend,
        tint: (color / intensity).extend(opacity.min(1.0)),
        intensity,
        is_lit: shader.is_lit,
        softness: if has_option(&["_SoftParticlesEnabled"]) { fade } else { 0.0 },
        blends_frames: has_option(&["_FlipbookBlending", "_FlipbookMode"]),
    })
}

fn has_keyword(material: Field, keyword: &str) -> bool {
    let lists = ["m_ValidKeywords", "m_ShaderKeywords"].map(|key| material.get(key));
    lists.iter().any(|list| list.items().map(Field::text).chain(list.text().split(' ')).any(|word| word == keyword))
}
