from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.views.accounts import account, members, recovery, sign_in

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-out/", LogoutView.as_view(next_page="sign_in"), name="sign_out"),
    path("join/<str:key>/", sign_in.join, name="join"),
    path("opened/<str:key>/", recovery.opened, name="opened"),
    path("new-password/", recovery.reset_password, name="reset_password"),
    path("account/", account.account, name="account"),
    path("account/token/", account.make_token, name="make_token"),
    path("account/token/revoke/", account.revoke_token, name="revoke_token"),
    path("account/invitations/", account.invite_organiser, name="invite_organiser"),
    path(
        "account/invitations/<int:number>/cancel/",
        account.cancel_invitation,
        name="cancel_organiser_invitation",
    ),
    path("o/<slug:slug>/helpers/", members.members, name="members"),
    path("o/<slug:slug>/helpers/<int:number>/remove/", members.remove, name="remove_member"),
    path("o/<slug:slug>/helpers/invitations/", members.invite, name="invite_member"),
    path(
        "o/<slug:slug>/helpers/invitations/<int:number>/cancel/",
        members.cancel_invitation,
        name="cancel_member_invitation",
    ),
]
