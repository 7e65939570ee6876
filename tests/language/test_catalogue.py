from dissensus.language import catalogue


def test_every_interface_string_has_the_same_placeholders_in_all_three_languages():
    for key, texts in catalogue().items():
        placeholders = {
            language: sorted(part.partition("}")[0] for part in text.split("{")[1:]) for language, text in texts.items()
        }
        assert placeholders == dict.fromkeys(("en", "zh", "ja"), placeholders["en"]), key
