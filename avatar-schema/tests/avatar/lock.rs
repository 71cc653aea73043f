//! Released avatar codes keep their meaning.

#[test]
fn the_avatar_is_locked() {
    codec_schema::assert_locked::<avatar_schema::Avatar>("avatar.schema.json");
}
