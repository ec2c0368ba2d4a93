//! Sorts objects so that each follows what it depends on.

use super::{Object, ObjectId};

/// The order, and the cycles of references. `declared` has, for each object, what its CREATE alone refers to.
///
/// Three kinds of dependency count, and in a cycle the weaker gives way: what a CREATE names, what an ALTER names,
/// and who writes the tables that an object reads.
pub fn sort(objects: &[Object], declared: &[Vec<ObjectId>]) -> (Vec<ObjectId>, Vec<Vec<ObjectId>>) {
    let count = objects.len();
    let references = Vec::from_iter(objects.iter().map(|object| object.refers_to.clone()));
    // A further node for each table's rows keeps the edges from being its readers times its writers.
    let with_rows = |it: &Object| it.refers_to.iter().copied().chain(it.reads.iter().map(|id| count + id)).collect();
    let flows = Vec::from_iter(objects.iter().map(with_rows).chain(objects.iter().map(|it| it.written_by.clone())));
    let [by_flow, by_reference, by_declaration] = [&flows[..], &references, declared].map(components);

    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|&id| (by_flow[id], by_reference[id], by_declaration[id]));
    let groups = order.chunk_by(|&a, &b| by_reference[a] == by_reference[b]);
    let cycles = groups.filter(|group| group.len() > 1).map(<[_]>::to_vec).collect();
    (order, cycles)
}

/// The wanted objects and all that they lead to, in groups that each lead only to earlier ones. The members of a cycle
/// take turns, in their order.
pub fn waves(uses: &[Vec<ObjectId>], order: &[ObjectId], wanted: impl Iterator<Item = ObjectId>) -> Vec<Vec<ObjectId>> {
    let is_needed = reached(uses, wanted);
    let component = components(uses);
    let mut needed = Vec::from_iter(order.iter().copied().filter(|&id| is_needed[id]));
    needed.sort_by_key(|&id| component[id]);
    // For each component, the first wave after its last.
    let (mut ends, mut waves) = (vec![0; uses.len()], Vec::<Vec<_>>::new());
    for members in needed.chunk_by(|&a, &b| component[a] == component[b]) {
        let start = members.iter().flat_map(|&id| &uses[id]).map(|&used| ends[component[used]]).max().unwrap_or(0);
        let end = start + members.len();
        waves.resize(waves.len().max(end), Vec::new());
        waves[start..].iter_mut().zip(members).for_each(|(wave, &id)| wave.push(id));
        ends[component[members[0]]] = end;
    }
    waves
}

/// For each node, whether it is one of the starts or any of those leads to it.
pub fn reached(edges: &[Vec<usize>], starts: impl Iterator<Item = usize>) -> Vec<bool> {
    let (mut is_reached, mut waiting) = (vec![false; edges.len()], Vec::from_iter(starts));
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            waiting.extend(&edges[node]);
        }
    }
    is_reached
}

/// Numbers each node's strongly connected component, so that no edge leads to a higher number. This is Tarjan's
/// algorithm, with a stack of its own, since a chain may be as long as the estate.
fn components(edges: &[Vec<usize>]) -> Vec<usize> {
    const UNSET: usize = usize::MAX;
    let [mut component, mut entered, mut lowest] = [(); 3].map(|()| vec![UNSET; edges.len()]);
    let (mut open, mut clock, mut finished) = (Vec::new(), 0, 0);
    for root in 0..edges.len() {
        let mut path = Vec::from_iter((entered[root] == UNSET).then(|| (root, edges[root].iter())));
        while let Some((node, rest)) = path.last_mut() {
            let node = *node;
            if entered[node] == UNSET {
                (entered[node], lowest[node]) = (clock, clock);
                clock += 1;
                open.push(node);
            }
            match rest.next() {
                Some(&next) if entered[next] == UNSET => path.push((next, edges[next].iter())),
                Some(&next) if component[next] == UNSET => lowest[node] = lowest[node].min(entered[next]),
                Some(_) => {}
                None => {
                    path.pop();
                    if let Some(&(parent, _)) = path.last() {
                        lowest[parent] = lowest[parent].min(lowest[node]);
                    }
                    if lowest[node] == entered[node] {
                        while let Some(member) = open.pop_if(|member| entered[*member] >= entered[node]) {
                            component[member] = finished;
                        }
                        finished += 1;
                    }
                }
            }
        }
    }
    component
}
