"""Django's account forms, in a player's words."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User

_PASSWORD_HELP = "At least 8 characters. A few words make a good one."


class SignInForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match. Check both, and try again."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"

    def clean_username(self) -> str:
        """Case does not matter, either to signing in or to the count of failed attempts."""
        typed: str = self.cleaned_data["username"]
        player = User.objects.filter(username=typed).first()
        player = player or User.objects.filter(username__iexact=typed).first()
        return player.username if player else typed.lower()


class NewPlayerForm(auth.UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name, first, again = self.fields.values()
        name.label, name.help_text = "Name", "Letters and digits, with no spaces."
        name.error_messages["invalid"] = "A name can have letters, digits and @.+-_ but no spaces."
        name.error_messages["unique"] = "There is already a player with that name. Choose another."
        first.help_text, again.label, again.help_text = _PASSWORD_HELP, "Password again", ""


class PasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _, first, again = self.fields.values()
        first.help_text, again.label, again.help_text = _PASSWORD_HELP, "New password again", ""


class LeavingForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: User, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password. Nothing was deleted.")
