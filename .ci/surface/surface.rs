//! Prints every public item of a library, one a line, from rustdoc's JSON.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("name rustdoc's JSON file")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let mut lines: Vec<String> = api.items().map(ToString::to_string).collect();
    // These two traits are unstable, so no program can depend on them.
    lines.retain(|line| !line.contains("marker::Freeze") && !line.contains("marker::UnsafeUnpin"));
    lines.extend(variant_counts(&lines));
    lines.sort();
    lines.dedup();
    println!("{}", lines.join("\n"));
    Ok(())
}

/// A line for each exhaustive enum. A new variant breaks programs that match on it, and shows as
/// the loss of this line.
fn variant_counts(lines: &[String]) -> Vec<String> {
    let count = |name: &str| {
        let start = format!("pub {name}::");
        let is_variant = |line: &&String| {
            // A variant's named fields have lines of their own.
            let path = line.strip_prefix(&start).and_then(|rest| rest.split('(').next());
            path.is_some_and(|path| !path.contains(':'))
        };
        format!("enum {name} has {} variants", lines.iter().filter(is_variant).count())
    };
    let enums = lines.iter().filter(|line| !line.contains("#[non_exhaustive]"));
    enums.filter_map(|line| line.split_once("pub enum ")?.1.split('<').next()).map(count).collect()
}
