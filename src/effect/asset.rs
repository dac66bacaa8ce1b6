//! The author's own textures and meshes. The page loads them; here they are only checked.

use super::json::Json;
use super::plain::{List, Reference};
use super::reader::{Named, Reader, Result};
use super::table::{Field, Param, Table, choices, describe, params};
use std::marker::PhantomData;

pub const MAX_ASSETS: usize = 1024;
const MAX_PICKS: usize = 16;
/// Three numbers for each corner of 200,000 triangles.
const MAX_MESH_NUMBERS: usize = 1_800_000;

choices! {
    pub enum Filter { Linear = "linear", Nearest = "nearest" }
}

params! {
    pub struct TextureAsset over Time {
        /// The address of a PNG, JPEG or WebP image, or a data: address that holds one.
        src: String, [common()];
        /// "nearest" keeps the hard edges of pixel art.
        filter: Filter;
        /// Whether the image's colours are already multiplied by its alpha.
        premultiplied: bool;
    }

    pub struct MeshAsset over Time {
        /// The address of a glTF, GLB or OBJ file, or a data: address that holds one.
        src: String, [common()];
        /// In place of a file: three numbers for each vertex.
        positions: List<f64, MAX_MESH_NUMBERS>;
        /// Three vertices for each triangle. Without them, vertices are taken in threes.
        indices: List<u32, MAX_MESH_NUMBERS>;
        /// Three numbers for each vertex. Without them, normals are worked out.
        normals: List<f64, MAX_MESH_NUMBERS>;
        /// Two texture coordinates for each vertex.
        uvs: List<f64, MAX_MESH_NUMBERS>;
    }
}

/// Assets by name, each an address or a `T`.
#[derive(Default)]
pub struct Assets<T>(PhantomData<T>);

impl<T: Table + Default> Param for Assets<T> {
    fn read(&mut self, json: &Json, _: &Field, reader: &mut Reader) -> Result {
        reader.object(json)?.iter().try_for_each(|(name, asset)| {
            reader.at_key(name, &mut |reader| match asset {
                Json::Text(_) => Ok(()),
                Json::Object(_) => {
                    reader.table(asset, &mut T::default(), &[])?;
                    let source = asset.get("src").or(asset.get("positions"));
                    source.map(drop).ok_or_else(|| reader.error(format_args!("needs a \"src\"")))
                }
                _ => Err(reader.not(asset, "an address or an object")),
            })
        })
    }

    describe!(|self, _, schema| {
        let asset = json!({ "anyOf": [{ "type": "string" }, schema.table("group", &mut T::default())] });
        json!({ "x-kind": "assets", "type": "object", "additionalProperties": asset, "default": {} })
    });
}

/// A texture's name, or `{"pick": [names]}` for one of them per particle.
#[derive(Default)]
pub struct Textures(pub List<Reference, MAX_PICKS>);

impl Param for Textures {
    fn read(&mut self, json: &Json, field: &Field, reader: &mut Reader) -> Result {
        if let Json::Object(_) = json {
            reader.only_keys(json, &["pick"])?;
            reader.entry(json, "pick", &mut self.0, &field.names(Named::Texture))?;
        } else {
            self.0 = List(vec![Reference(reader.reference(json, Named::Texture)?)]);
        }
        if self.0.is_empty() {
            return Err(reader.error(format_args!("\"pick\" needs at least one texture")));
        }
        Ok(())
    }

    describe!(|self, _, schema| {
        let names = json!({ "type": "array", "items": { "type": "string" }, "minItems": 1, "maxItems": MAX_PICKS });
        let mut described = schema.reference(Named::Texture);
        described.as_object_mut().map(|keys| keys.shift_remove("type"));
        described["x-kind"] = json!("texture");
        described["anyOf"] = json!([{ "type": "string" }, super::schema::object(json!({ "pick": names }), &["pick"])]);
        described
    });
}
