"""The two ways to an account. After either, there is no local player ever again."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from solorpg.access import LOCAL_PLAYER, local_player
from solorpg.accounts.forms import NewPlayerForm


def has_accounts() -> bool:
    return User.objects.exclude(username=LOCAL_PLAYER).exists()


def is_sign_up_open() -> bool:
    return settings.SIGN_UP and not local_player()


@transaction.atomic
def add_player(form: NewPlayerForm) -> tuple[User, bool]:
    """From the terminal. The first becomes the local player, with all that they own."""
    player = form.save(commit=False)
    if local := User.objects.select_for_update().filter(username=LOCAL_PLAYER).first():
        player.pk, player.is_staff = local.pk, True
    player.save()
    return player, local is not None


@transaction.atomic
def sign_up(form: NewPlayerForm) -> User:
    """From the web, so perhaps a stranger: the local player's things wait for `add_player`."""
    User.objects.filter(username=LOCAL_PLAYER).update(is_active=False)
    player: User = form.save()
    return player
