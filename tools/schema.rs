//! Prints the JSON Schema of an effect file.

fn main() {
    println!("{}", sparkyard::effect::schema::generate());
}
