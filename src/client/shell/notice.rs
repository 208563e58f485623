//! What the game has to tell the player.

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    News(String),
    Chat(String),
    /// Why an order was not given.
    Refusal(String),
    Alarm(String),
    /// It goes to standard error too.
    Fault(String),
}

impl Notice {
    pub fn fault(error: &anyhow::Error) -> Self {
        Self::Fault(capitalised(&format!("{error:#}")))
    }
}

pub fn capitalised(text: &str) -> String {
    let is_path = text.split(' ').next().is_some_and(|word| word.contains(['.', '/']));
    let mut letters = text.chars();
    if is_path { text.into() } else { letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect() }
}

/// Minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / ringfort::sim::TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn date(time: std::time::SystemTime) -> String {
    jiff::ZonedDateTime::try_from(time).map(|time| time.strftime("%-d %b, %H:%M").to_string()).unwrap_or_default()
}

pub fn player_name(player: ringfort::sim::PlayerId) -> &'static str {
    ["Blue", "Red", "Yellow", "White", "Green", "Sky", "Charcoal", "Orange"][ringfort::view::team(player).index()]
}
