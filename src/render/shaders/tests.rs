use std::mem::offset_of;

use naga::back::glsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::*;
use crate::packet::{self, Alignment, BUILT_IN_TEXTURES, Blend, Mode, SolidStyle, flags};
use crate::render::sheet::Grid;
use crate::render::uniforms::{DrawExtras, Finish, Light, SLOT, Scene};

fn parse(source: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source).unwrap_or_else(|error| {
        let at = error.location(source).map_or(0, |location| location.offset as usize);
        panic!("{error}, at {:.120}", &source[at..])
    });
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    (module, info)
}

#[test]
fn every_entry_point_translates_to_webgl2() {
    for source in [SCENE, POST, SHEET, TEXTURES] {
        let (module, info) = parse(source);
        assert!(module.entry_points.len() >= 3);
        for entry in &module.entry_points {
            let version = glsl::Version::Embedded { version: 300, is_webgl: true };
            let options = glsl::Options { version, ..Default::default() };
            let stage =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let mut text = String::new();
            glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
                .and_then(|mut writer| writer.write())
                .unwrap_or_else(|error| panic!("{}: {error}", entry.name));
            assert!(text.starts_with("#version 300 es"));
        }
    }
}

#[test]
fn the_painters_are_the_built_in_textures() {
    let (module, _) = parse(TEXTURES);
    let fragments = module.entry_points.iter().filter(|entry| entry.stage == naga::ShaderStage::Fragment);
    let mut painters: Vec<_> = fragments.map(|entry| entry.name.as_str()).collect();
    let mut names: Vec<_> = BUILT_IN_TEXTURES.iter().map(|texture| texture.name).collect();
    painters.sort_unstable();
    names.sort_unstable();
    assert_eq!(painters, names);
}

/// The offset of each member, and the size.
fn layout_of(source: &str, name: &str) -> (Vec<(String, usize)>, usize) {
    let (module, _) = parse(source);
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
    let offset = |member: &naga::StructMember| (member.name.clone().unwrap(), member.offset as usize);
    (members.iter().map(offset).collect(), *span as usize)
}

macro_rules! offsets {
    ($type:ty: $($field:ident)+) => {
        vec![$((stringify!($field).to_owned(), offset_of!($type, $field))),+]
    };
}

#[test]
fn uniforms_are_laid_out_alike_in_rust_and_wgsl() {
    let scene = offsets!(Scene: view_projection sun_view_projection right light_count up record_shift
        back shadow_strength eye viewer view_height view_depth depth_terms camera_velocity css_height
        sun_direction pixel_height sun_color shadow_range ambient lights);
    assert_eq!(layout_of(SCENE, "Scene"), (scene, size_of::<Scene>()));
    assert_eq!(layout_of(SCENE, "Light"), (offsets!(Light: position range color), size_of::<Light>()));
    let finish = offsets!(Finish: background bloom_intensity bloom_threshold bloom_spread);
    assert_eq!(layout_of(POST, "Finish"), (finish, size_of::<Finish>()));
    let grid = offsets!(Grid: columns rows premultiplied nearest);
    assert_eq!(layout_of(SHEET, "Grid"), (grid, size_of::<Grid>()));
}

#[test]
fn the_packets_items_are_laid_out_as_the_shaders_read_them() {
    let mut draw = offsets!(packet::Draw: tint orientation pivot first_word stretch count ambient
        stride flight size_limits attenuation_distance softness mode alignment blend flags texture mesh);
    let extras = offsets!(DrawExtras: rank frames);
    draw.extend(extras.into_iter().map(|(name, offset)| (name, size_of::<packet::Draw>() + offset)));
    let flight = offsets!(packet::Flight: to_world acceleration now lag first_slot slots profile_word);
    let solid = offsets!(packet::Solid: transform color mesh style);
    for (name, expected) in [("Draw", draw), ("Flight", flight), ("Solid", solid)] {
        let (offsets, size) = layout_of(SCENE, name);
        assert_eq!(offsets, expected);
        assert!(size <= SLOT);
    }
}

#[test]
fn constants_have_the_packets_values() {
    let expected = [
        ("STRETCHED", Mode::Stretched as u32),
        ("HORIZONTAL", Mode::Horizontal as u32),
        ("VERTICAL", Mode::Vertical as u32),
        ("MESH", Mode::Mesh as u32),
        ("QUAD", Mode::Quad as u32),
        ("POINT", Mode::Point as u32),
        ("TRAIL", Mode::Trail as u32),
        ("ALIGN_FACING", Alignment::Facing as u32),
        ("ALIGN_WORLD", Alignment::World as u32),
        ("ALIGN_LOCAL", Alignment::Local as u32),
        ("ALIGN_VELOCITY", Alignment::Velocity as u32),
        ("ADDITIVE", Blend::Additive as u32),
        ("PREMULTIPLIED", Blend::Premultiplied as u32),
        ("MULTIPLY", Blend::Multiply as u32),
        ("SCREEN", Blend::Screen as u32),
        ("LIT", flags::LIT),
        ("RECEIVE_SHADOWS", flags::RECEIVE_SHADOWS),
        ("SIZE_IN_PIXELS", flags::SIZE_IN_PIXELS),
        ("BLEND_FRAMES", flags::BLEND_FRAMES),
        ("LASTING", flags::LASTING),
        ("REVERSED", flags::REVERSED),
        ("ORDERED", flags::ORDERED),
        ("PROFILE_WORDS", packet::PROFILE_WORDS as u32),
        ("GROUND", SolidStyle::Ground as u32),
        ("GROUND_GRID", SolidStyle::GroundGrid as u32),
    ];
    for (name, value) in expected {
        assert!(SCENE.contains(&format!("const {name}={value}u;")), "{name} should be {value}");
    }
}

#[test]
fn compacting_keeps_tokens_apart() {
    let (bytes, length) = compact::<64>("// A note.\nlet  a = b - -c / d; // Another.\nreturn a;\n");
    assert_eq!(&bytes[..length], b"let a=b- -c/d;return a;");
}
