import pytest

from tests.support.places import ConfluencePlace, SharePointPlace, WebsitePlace, opened


def _without_stores(kind):
    @pytest.fixture
    def place():
        with opened(kind, None, None) as opened_place:
            yield opened_place

    return place


wiki, intranet, cms = map(_without_stores, (ConfluencePlace, SharePointPlace, WebsitePlace))
