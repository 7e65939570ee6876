import pytest


@pytest.fixture
def study(project, site):
    files = project(media_directory="clips", base_css="own.css", header_logo="logo.svg")
    for name in ("clips/a b.wav", "clips/page.html", "clips/.hidden.png", "clips/data.json", "outside.png"):
        files.write(name, "0123456789")
    files.write("clips/drawing.svg", "<svg><script>alert(1)</script></svg>")
    files.write("logo.svg", "<svg/>")
    files.write("own.css", "p { color: teal }")
    (files.folder / "clips/link.png").symlink_to(files.folder / "outside.png")
    return site(files)


def test_media_come_in_ranges_to_people_who_are_logged_in(study):
    for client in (study.annotator("ann").http, study.admin):
        part = client.get("/media/a%20b.wav", headers={"Range": "bytes=2-4"})
        assert (part.status_code, part.text, part.headers["content-range"]) == (206, "234", "bytes 2-4/10")
        assert part.headers["content-type"] == "audio/wav"
    assert study.admin.get("/media/a%20b.wav", headers={"Range": "bytes=50-"}).status_code == 416
    stranger = study.client(follow_redirects=False)
    assert not any(stranger.get(path).is_success for path in ("/media/a%20b.wav", "/branding/logo"))


def test_nothing_but_media_in_the_media_folder_is_sent(study):
    names = ("..%2Foutside.png", "link.png", ".hidden.png", "page.html", "data.json", "", "%00.png", "a" * 999 + ".png")
    for name in (*names, str(study.project.folder / "outside.png")):
        assert study.admin.get(f"/media/{name}").status_code == 404, name


def test_a_drawing_opened_as_a_page_cannot_run(study):
    policy = study.admin.get("/media/drawing.svg").headers["content-security-policy"]
    assert policy.startswith("sandbox; default-src 'none'")


def test_the_page_links_to_the_logo_and_the_stylesheet(study):
    http = study.annotator("ann").http
    for path, content in (("/branding/logo", "<svg/>"), ("/branding/style.css", "p { color: teal }")):
        assert f'"{path}"' in http.get("/").text
        assert http.get(path).text == content


def test_instructions_links_and_the_footer_reach_media_under_a_path_prefix(site):
    study = site(
        public_url="http://testserver/lab",
        annotation_instructions="![an example](/media/a.png)",
        annotation_codebook_url="/media/guide.pdf",
        custom_footer_html='<img src="lab.png"><script>x()</script>',
    )
    http = study.client()
    http.post("/lab/api/login", json={"username": "ann"}).raise_for_status()
    page = http.get("/lab/").text
    assert all(f'"/lab/media/{name}"' in page for name in ("a.png", "guide.pdf", "lab.png"))
    assert "x()" not in page
