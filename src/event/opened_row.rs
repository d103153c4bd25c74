/// An opened row of a visit or a list. Its text is borrowed from the encoded record.
pub struct OpenedRow<'a> {
    pub time: i64,
    /// The event's key, or else its id. It is equal for every report of one event.
    pub event: u64,
    /// True for a row of a list, false for a visit.
    pub is_click: bool,
    pub query: &'a str,
    pub id: &'a str,
    pub url: &'a str,
    pub title: &'a str,
    pub text: &'a str,
    pub tags: &'a [&'a str],
    pub is_public: bool,
}
