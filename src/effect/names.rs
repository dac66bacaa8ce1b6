//! Gathers the names in an effect before it is read, so that references may point forwards.

use super::asset::MAX_ASSETS;
use super::json::{Json, Quoted};
use super::reader::{Named, Reader, Result};
use super::{MAX_OBSTACLES, MAX_SYSTEMS};
use crate::geometry::solids;
use crate::packet::BUILT_IN_TEXTURES;

pub fn collect(effect: &Json, reader: &mut Reader) -> Result {
    let lists = [
        ("systems", Named::System, MAX_SYSTEMS),
        ("colliders", Named::Collider, MAX_OBSTACLES),
        ("fields", Named::Field, MAX_OBSTACLES),
    ];
    for (key, kind, limit) in lists {
        let items = effect.get(key).map_or(&[][..], Json::items);
        reader.at_key(key, &mut |reader| {
            reader.at_most(items.len(), limit, key)?;
            collect_list(items, kind, reader)
        })?;
    }
    for (key, kind) in [("textures", Named::Image), ("textures", Named::Texture), ("meshes", Named::Mesh)] {
        let entries = effect.get(key).map_or(&[][..], Json::entries);
        reader.at_key(key, &mut |reader| reader.at_most(entries.len(), MAX_ASSETS, key))?;
        // The effect's own come first, so that a built-in added later cannot take their place.
        let names = entries.iter().map(|(name, _)| name.as_str()).chain(built_in(kind));
        reader.names[kind as usize] = names.map(String::from).collect();
    }
    Ok(())
}

pub fn built_in<'a>(kind: Named) -> impl Iterator<Item = &'a str> {
    let textures = if matches!(kind, Named::Texture) { BUILT_IN_TEXTURES } else { &[] };
    let meshes = if matches!(kind, Named::Mesh) { solids::NAMES } else { &[] };
    textures.iter().map(|texture| texture.name).chain(meshes.iter().copied())
}

/// An item with no name is called after its place, as in "system2", or the next that is free.
fn collect_list(items: &[Json], kind: Named, reader: &mut Reader) -> Result {
    let given = |item| Json::get(item, "name").and_then(Json::text).filter(|name| !name.is_empty());
    let mut names: Vec<String> = items.iter().map(|item| given(item).unwrap_or_default().into()).collect();
    for index in 0..names.len() {
        let mut number = index + 1;
        while names[index].is_empty() {
            let name = format!("{}{number}", kind.noun());
            if !names.contains(&name) {
                names[index] = name;
            }
            number += 1;
        }
        if names[..index].contains(&names[index]) {
            let (name, noun) = (Quoted(&names[index]), kind.noun());
            return reader.at_index(index, &mut |reader| {
                reader.at_key("name", &mut |reader| {
                    Err(reader.error(format_args!("{name} already names another {noun}; names are unique")))
                })
            });
        }
    }
    reader.names[kind as usize] = names;
    Ok(())
}
