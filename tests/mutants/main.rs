//! A few seeded changes to a sound input of each parser. `tests/fuzz` makes many more, with the same targets.

mod mutate;
mod targets;

use targets::Folder;

const MUTANTS: u64 = 150;

#[test]
fn sound_inputs_are_accepted_and_changed_ones_cause_no_panic() {
    let folder = Folder::new();
    for target in targets::all() {
        mutate::survives(target.name, &(target.seeds)(&folder), MUTANTS, |bytes| (target.run)(&folder, bytes));
    }
}
